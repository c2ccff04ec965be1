//! A value that may differ from particle to particle.

use crate::lanes::{Float4, Uint, Wide};
use crate::layout::{Interpolate, Value};
use crate::parts::{Color8, WideColor8};
use crate::piece::{Argument, Data, Kind, Limit, Reading};
use crate::{Batch, Error, Lanes, Particle, check, inline_lanes};
use glam::{Quat, Vec2, Vec3, Vec4};
use std::ops::{Range, RangeInclusive};

/// A constant, or a uniform random value.
///
/// Wherever a spread is expected, you can write `2.0`, `1.0..3.0` or `Spread::Line(red, blue)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Spread<V> {
    /// The same for every particle.
    Constant(V),
    /// Each component is sampled separately, from the first value up to the second. A rotation is sampled as in `Line`.
    Range(V, V),
    /// One random number picks a point on the line between the two values.
    Line(V, V),
}

impl<V: SpreadValue> From<V> for Spread<V> {
    fn from(value: V) -> Self {
        Self::Constant(value)
    }
}

impl<V: SpreadValue> From<Range<V>> for Spread<V> {
    fn from(range: Range<V>) -> Self {
        Self::Range(range.start, range.end)
    }
}

impl<V: SpreadValue> From<RangeInclusive<V>> for Spread<V> {
    fn from(range: RangeInclusive<V>) -> Self {
        let (first, last) = range.into_inner();
        Self::Range(first, V::open_end(first, last))
    }
}

#[inline_lanes]
impl<V: SpreadValue> Spread<V> {
    /// Samples a new value for each particle of a batch.
    pub fn sample<P: Particle, L: Lanes>(&self, p: &mut Batch<P, L>) -> V::Wide<L> {
        // A separate stream keeps later random numbers the same, however many this sample uses.
        let mut stream = p.state.stream.fork();
        let key = p.random_key();
        let (from, to) = self.ends();
        if L::BRANCHES && matches!(self, Self::Constant(_)) {
            return p.splat(from);
        }
        let first = stream.next_bits(key);
        let mut bits = first.to_words();
        if const { V::DRAWS > 1 } {
            let shared = p.splat(u32::from(matches!(self, Self::Line(..)))).eq(first.literal(1));
            let mut next = || shared.select(first, stream.next_bits(key));
            bits = [first, next(), next(), next()];
        }
        V::between(from, to, bits)
    }

    /// Returns an error for a NaN or a reversed range. The error calls the value `name`.
    #[inline]
    pub fn check(&self, name: &'static str) -> Result<(), Error> {
        let (from, to) = self.ends();
        SpreadValue::check(from, name)?;
        SpreadValue::check(to, name)?;
        if matches!(self, Self::Range(..)) { V::check_order(name, from, to) } else { Ok(()) }
    }

    /// Its two ends. A constant is both.
    pub fn ends(&self) -> (V, V) {
        match *self {
            Self::Constant(value) => (value, value),
            Self::Range(from, to) | Self::Line(from, to) => (from, to),
        }
    }
}

impl<V: SpreadValue + Argument> Argument for Spread<V> {
    fn kind() -> Kind {
        Kind::Spread(Box::new(V::kind()))
    }

    fn read(data: &Data, reading: &Reading<'_>) -> Self {
        let read = |data| V::read(data, reading);
        let pair = |first, second| data.field(first).zip(data.field(second));
        match (data.items(), pair("min", "max"), pair("from", "to")) {
            ([min, max], ..) if V::COLUMNS == 1 => Self::Range(read(min), read(max)),
            (_, Some((min, max)), _) => Self::Range(read(min), read(max)),
            (_, _, Some((from, to))) => Self::Line(read(from), read(to)),
            _ => Self::Constant(read(data)),
        }
    }

    fn check(&self, label: &'static str, limit: Limit) -> Result<(), Error> {
        self.check(label)?;
        let (from, to) = self.ends();
        Argument::check(&from, label, limit).and(Argument::check(&to, label, limit))
    }
}

/// A value that a [`Spread`] can hold: a number, a vector, a rotation or a colour.
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a part that holds `{Self}` cannot be set from a constant or a range",
    note = "`Life` is set by `Lifetime`"
)]
pub trait SpreadValue: Value {
    #[doc(hidden)]
    const DRAWS: usize = Self::COLUMNS;
    #[doc(hidden)]
    fn between<L: Lanes>(from: Self, to: Self, bits: [Uint<L>; 4]) -> Self::Wide<L>;
    #[doc(hidden)]
    fn check_order(name: &'static str, from: Self, to: Self) -> Result<(), Error>;
    #[doc(hidden)]
    fn open_end(_first: Self, last: Self) -> Self {
        last
    }
    #[doc(hidden)]
    fn check(self, name: &'static str) -> Result<(), Error> {
        check::finite(name, self)
    }
}

#[inline_lanes]
fn fractions<L: Lanes>([x, y, z, w]: [Uint<L>; 4]) -> Float4<L> {
    Float4::new(x.unit(), y.unit(), z.unit(), w.unit())
}

fn check_each(name: &'static str, from: [f32; 4], to: [f32; 4]) -> Result<(), Error> {
    from.into_iter().zip(to).try_for_each(|(from, to)| check::range(name, &(from..to)))
}

macro_rules! floats {
    ($($plain:ty),*) => {$(
        impl SpreadValue for $plain {
            #[inline(always)]
            fn between<L: Lanes>(from: Self, to: Self, bits: [Uint<L>; 4]) -> Self::Wide<L> {
                from + (to - from) * Self::Wide::<L>::from_words(fractions(bits).to_words())
            }

            fn check_order(name: &'static str, from: Self, to: Self) -> Result<(), Error> {
                check_each(name, from.to_words().map(f32::from_bits), to.to_words().map(f32::from_bits))
            }
        }
    )*};
}

floats!(f32, Vec2, Vec3, Vec4);

impl SpreadValue for u32 {
    #[inline(always)]
    fn between<L: Lanes>(from: Self, to: Self, [bits, ..]: [Uint<L>; 4]) -> Uint<L> {
        bits.below(from.abs_diff(to)) + from.min(to)
    }

    fn open_end(first: Self, last: Self) -> Self {
        // A reversed range stays reversed, so that `check` refuses it.
        last.saturating_add(u32::from(first <= last))
    }

    fn check_order(name: &'static str, from: Self, to: Self) -> Result<(), Error> {
        if from <= to { Ok(()) } else { Err(Error::ReversedRange { name, start: from as f32, end: to as f32 }) }
    }
}

impl SpreadValue for Quat {
    const DRAWS: usize = 1;

    #[inline(always)]
    fn between<L: Lanes>(from: Self, to: Self, [bits, ..]: [Uint<L>; 4]) -> Self::Wide<L> {
        <Self as Interpolate>::lerp(from.splat(bits.0), to.splat(bits.0), bits.unit())
    }

    fn check_order(_: &'static str, _: Self, _: Self) -> Result<(), Error> {
        Ok(())
    }

    fn check(self, name: &'static str) -> Result<(), Error> {
        check::rotation(name, self)
    }
}

impl SpreadValue for Color8 {
    const DRAWS: usize = 4;

    #[inline(always)]
    fn between<L: Lanes>(from: Self, to: Self, bits: [Uint<L>; 4]) -> WideColor8<L> {
        let (from, to) = (from.splat(bits[0].0).unpack(), to.splat(bits[0].0).unpack());
        WideColor8::pack(from + (to - from) * fractions(bits))
    }

    fn check_order(name: &'static str, from: Self, to: Self) -> Result<(), Error> {
        check_each(name, from.0.map(f32::from), to.0.map(f32::from))
    }
}
