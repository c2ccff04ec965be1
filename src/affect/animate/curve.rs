//! Values at keys, and what lies between them.

use crate::lanes::ops::PICK;
use crate::lanes::{Float, Operand, Uint, Wide};
use crate::layout::{Interpolate, Value};
use crate::piece::{Argument, Data, Kind, Limit, Reading};
use crate::{Error, Lanes, check, inline_lanes};
use std::fmt;
use std::marker::PhantomData;

/// A curve of floats, vectors or rotations, or a gradient of colours. It has 1 to 16 keys, joined by straight lines
/// unless it is made [`smooth`](Self::smooth) or [`stepped`](Self::stepped).
///
/// It is flat before the first key and after the last. Two keys at the same place make a sudden jump.
///
/// You can pass an array wherever a curve is expected. The array holds either `(place, value)` keys, or values that are
/// spaced evenly from 0 to 1.
///
/// ```
/// use motes::prelude::*;
///
/// assert_eq!(Curve::from([0.0, 2.0, 0.0]), Curve::new([(0.0, 0.0), (0.5, 2.0), (1.0, 0.0)]));
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Curve<V> {
    /// How many keys were given. It may be above the limit, which `check` reports.
    len: usize,
    /// Whether it is one line from 0 to 1, which needs no look-up.
    straight: bool,
    pub(crate) join: Join,
    /// Tables with the bits of one value for each key. They are padded, so that a shader does not depend on `len`.
    places: [u32; PICK],
    inverse_spans: [u32; PICK],
    columns: [[u32; PICK]; 4],
    value: PhantomData<V>,
}

/// What lies between two keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Join {
    Line,
    Smooth,
    Step,
}

impl<V: Value> Curve<V> {
    /// The maximum number of keys in a curve.
    pub const MAX_KEYS: usize = PICK;

    /// A curve through `(place, value)` keys, in order of place.
    pub fn new(keys: impl IntoIterator<Item = (f32, V)>) -> Self {
        let mut keys = keys.into_iter().fuse();
        let mut places = [0.0; PICK];
        let mut columns = [[0; PICK]; 4];
        let mut len = 0;
        let mut key = (0.0, V::NEUTRAL);
        for index in 0..PICK {
            if let Some(next) = keys.next() {
                len += 1;
                key = next;
            }
            places[index] = key.0;
            columns.iter_mut().zip(key.1.to_words()).for_each(|(column, word)| column[index] = word);
        }
        // The iterator may be endless, so the remaining keys are counted from its size hint.
        len += keys.next().map_or(0, |_| keys.size_hint().0.min(u32::MAX as usize - 2 * PICK) + 1);
        let span = |index: usize| places[(index + 1).min(PICK - 1)] - places[index];
        Self {
            len,
            straight: len == 2 && places[..2] == [0.0, 1.0],
            join: Join::Line,
            places: places.map(f32::to_bits),
            inverse_spans: std::array::from_fn(|index| span(index).max(1e-18).recip().to_bits()),
            columns,
            value: PhantomData,
        }
    }

    /// A curve through `values`, spaced evenly from 0 to 1.
    pub fn even(values: &[V]) -> Self {
        let last = values.len().max(2) - 1;
        Self::new(values.iter().enumerate().map(|(index, &value)| (index as f32 / last as f32, value)))
    }

    /// The same keys, eased out of each and into the next by a smoothstep. It never overshoots a key.
    #[must_use]
    pub fn smooth(self) -> Self {
        Self { join: Join::Smooth, straight: false, ..self }
    }

    /// The same keys, each of which holds its value until the next.
    #[must_use]
    pub fn stepped(self) -> Self {
        Self { join: Join::Step, straight: false, ..self }
    }

    /// Its `(place, value)` keys.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = (f32, V)> {
        (0..self.len.min(PICK)).map(|index| (f32::from_bits(self.places[index]), self.value(index)))
    }

    /// Returns an error if the curve has no keys, too many keys, a NaN, or keys out of order. The error calls the curve
    /// `name`.
    pub fn check(&self, name: &'static str) -> Result<(), Error> {
        if self.len == 0 {
            return Err(Error::Empty { name });
        }
        check::at_most("the number of keys in a curve", self.len, PICK)?;
        let mut previous = f32::MIN;
        self.keys().try_for_each(|(place, value)| {
            check::finite(name, value)?;
            check::finite("the place of a curve's key", place)?;
            let ordered = std::mem::replace(&mut previous, place) <= place;
            check::that(ordered, "the place of a curve's key", place, "no less than that of the key before")
        })
    }

    #[inline(always)]
    fn value(&self, index: usize) -> V {
        let [x, y, z, w] = &self.columns;
        V::from_words([x[index], y[index], z[index], w[index]])
    }
}

#[inline_lanes]
impl<V: Interpolate> Curve<V> {
    /// The curve's value at each particle's `place`. NaN gives the value of the first key.
    pub fn sample<L: Lanes>(&self, place: Float<L>) -> V::Wide<L> {
        self.sample_with_hint(false, place)
    }

    /// Whether it is one straight line, from a key at 0 to a key at 1.
    pub fn is_straight(&self) -> bool {
        self.straight
    }

    /// Like [`sample`](Self::sample), without a branch if `straight` is known at compile time.
    ///
    /// Pass true only if the curve [is straight](Self::is_straight).
    pub fn sample_with_hint<L: Lanes>(&self, straight: bool, place: Float<L>) -> V::Wide<L> {
        let lanes = place.0;
        if L::BRANCHES && (straight || self.straight) {
            // The blend of packed colours clamps its own weight.
            let weight = if V::FLOATS { place.saturate() } else { place };
            // Going through a `V` would make a dev build check the casts of its words for every batch.
            let word = |column: usize, key: usize| Uint::constant(lanes, self.columns[column][key]);
            let value = |key| Wide::from_words([word(0, key), word(1, key), word(2, key), word(3, key)]);
            return V::lerp(value(0), value(1), weight);
        }

        let used = if L::BRANCHES { self.len.clamp(2, PICK) } else { PICK };
        let mut from = Uint::constant(lanes, 0);
        let one = Uint::constant(lanes, 1);
        for key in 1..used - 1 {
            let start = if key + 1 < self.len { f32::from_bits(self.places[key]) } else { f32::MAX };
            from += place.ge(start).select(one, one.literal(0));
        }
        let float = |table| Float::from_bits(from.pick(table, used));
        let value = |key: Uint<L>| {
            let first = key.pick(&self.columns[0], used);
            let word = |column: usize| if column < V::COLUMNS { key.pick(&self.columns[column], used) } else { first };
            Wide::from_words([first, word(1), word(2), word(3)])
        };
        let weight = ((place - float(&self.places)) * float(&self.inverse_spans)).saturate();
        if L::BRANCHES && self.join == Join::Line {
            return V::lerp(value(from), value(from + one), weight);
        }
        let is = |join| (self.join == join).widen(lanes);
        let eased = weight * weight * (weight.literal(3.0) - weight - weight);
        // Rounding can leave the weight just short of 1 at the last key.
        let has_ended = place.ge(f32::from_bits(self.places[PICK - 1]));
        let stepped = has_ended.select(weight.literal(1.0), weight.literal(0.0));
        let weight = is(Join::Smooth).select(eased, is(Join::Step).select(stepped, weight));
        V::lerp(value(from), value(from + one), weight)
    }
}

impl<V: Interpolate, const N: usize> From<[V; N]> for Curve<V> {
    fn from(values: [V; N]) -> Self {
        Self::even(&values)
    }
}

impl<V: Interpolate, const N: usize> From<[(f32, V); N]> for Curve<V> {
    fn from(keys: [(f32, V); N]) -> Self {
        Self::new(keys)
    }
}

impl<V: Value + Argument> Argument for Curve<V> {
    fn kind() -> Kind {
        Kind::Curve(Box::new(V::kind()))
    }

    /// Checking has made the keys a list of values, or a list of lists that each hold a place and a value.
    fn read(data: &Data, reading: &Reading<'_>) -> Self {
        let items = if data.as_name().is_some() { data.argument("keys").items() } else { data.items() };
        let last = items.len().max(2) - 1;
        let curve = Self::new(items.iter().enumerate().map(|(index, item)| match item {
            Data::List(key) => (reading.plain_number(&key[0]), V::read(&key[1], reading)),
            value => (index as f32 / last as f32, V::read(value, reading)),
        }));
        match data.as_name() {
            Some("smooth") => curve.smooth(),
            Some("stepped") => curve.stepped(),
            _ => curve,
        }
    }

    fn check(&self, label: &'static str, limit: Limit) -> Result<(), Error> {
        self.check(label)?;
        self.keys().try_for_each(|(_, value)| value.check(label, limit))
    }
}

impl<V: Value> fmt::Debug for Curve<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.join != Join::Line {
            write!(f, "{:?} ", self.join)?;
        }
        f.debug_list().entries(self.keys()).finish()
    }
}

/// The saved form is a list of keys. Another join is marked by one more key, at a place that no valid key can have.
#[cfg(feature = "serde")]
const JOIN_MARKS: [(Join, f32); 2] = [(Join::Smooth, 1e30), (Join::Step, 2e30)];

#[cfg(feature = "serde")]
impl<V: Value + serde::Serialize> serde::Serialize for Curve<V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mark = JOIN_MARKS.into_iter().find(|&(join, _)| join == self.join);
        serializer.collect_seq(Vec::from_iter(self.keys().chain(mark.map(|(_, place)| (place, V::NEUTRAL)))))
    }
}

#[cfg(feature = "serde")]
impl<'de, V: Value + serde::Deserialize<'de>> serde::Deserialize<'de> for Curve<V> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = Vec::<(f32, V)>::deserialize(deserializer)?;
        Ok(match JOIN_MARKS.into_iter().find(|&(_, mark)| keys.last().is_some_and(|last| last.0 == mark)) {
            Some((join, _)) => Self { join, straight: false, ..Self::new(keys[..keys.len() - 1].iter().copied()) },
            None => Self::new(keys),
        })
    }
}
