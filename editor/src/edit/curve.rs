//! The keys of a curve or a gradient.

use super::numbers::{Numbers, rounded};
use super::parameter::Binding;
use super::spelling;
use motes::glam::Vec4;
use motes::piece::{Data, Kind};

pub const MAX_KEYS: usize = motes::affect::Curve::<f32>::MAX_KEYS;

/// The names that a file puts around the keys. Straight lines need none.
pub const JOIN_NAMES: [(Join, &str); 2] = [(Join::Smooth, "smooth"), (Join::Stepped, "stepped")];

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// There is at least one.
    pub keys: Vec<Key>,
    pub join: Join,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub place: f32,
    pub value: Data,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Join {
    Straight,
    Smooth,
    Stepped,
}

impl Curve {
    /// Values that are spaced evenly from 0 to 1.
    pub fn even(values: impl IntoIterator<Item = Data>) -> Self {
        let values = Vec::from_iter(values);
        let count = values.len();
        let keys = values.into_iter().enumerate().map(|(index, value)| Key { place: even_place(index, count), value });
        Self { keys: keys.collect(), join: Join::Straight }
    }

    pub fn read(data: &Data, numbers: Numbers<'_>) -> Option<Self> {
        let named = JOIN_NAMES.into_iter().find_map(|(join, name)| Some((join, spelling::after(data, name)?)));
        let (join, list) = named.unwrap_or((Join::Straight, data));
        let items = list.items();
        let key = |item: &Data| match item.items() {
            [place, value] => Some(Key { place: place.as_number()? as f32, value: value.clone() }),
            _ => None,
        };
        let has_places = numbers.read(items.first()?).is_none();
        let keys =
            if has_places { items.iter().map(key).collect::<Option<_>>()? } else { Self::even(items.to_vec()).keys };
        keys.iter().all(|key| numbers.read(&key.value).is_some()).then_some(Self { keys, join })
    }

    /// Unless it `needs_places`, it leaves out those that are spaced evenly.
    pub fn to_data(&self, needs_places: bool) -> Data {
        let is_in_place = |(index, key): (usize, &Key)| (key.place - even_place(index, self.keys.len())).abs() < 2e-5;
        let is_even = !needs_places && self.keys.iter().enumerate().all(is_in_place);
        let key = |Key { place, value }: &Key| match is_even {
            true => value.clone(),
            false => Data::Tuple(vec![rounded(*place).into(), value.clone()]),
        };
        let list = Data::List(self.keys.iter().map(key).collect());
        match JOIN_NAMES.into_iter().find(|(join, _)| *join == self.join) {
            Some((_, name)) => Data::wrapped(name, list),
            None => list,
        }
    }

    pub fn floats(&self, key: usize, numbers: Numbers<'_>) -> Vec4 {
        numbers.read(&self.keys[key].value).unwrap_or_default()
    }

    pub fn sample(&self, place: f32, numbers: Numbers<'_>) -> Vec4 {
        let next = self.keys.partition_point(|key| key.place <= place);
        if next == 0 || next == self.keys.len() {
            return self.floats(next.saturating_sub(1), numbers);
        }
        let (start, end) = (self.keys[next - 1].place, self.keys[next].place);
        let t = (place - start) / (end - start);
        let t = match self.join {
            Join::Straight => t,
            Join::Smooth => t * t * (3.0 - 2.0 * t),
            Join::Stepped => 0.0,
        };
        self.floats(next - 1, numbers).lerp(self.floats(next, numbers), t)
    }

    /// The place of its end. That is 1, unless it has keys beyond, as a curve over speeds does.
    pub fn end(&self) -> f32 {
        self.keys.iter().map(|key| key.place).fold(1.0, f32::max)
    }

    /// Returns the new key's index, unless it is full.
    pub fn insert(&mut self, place: f32, value: Data) -> Option<usize> {
        let index = self.keys.partition_point(|key| key.place <= place);
        (self.keys.len() < MAX_KEYS).then(|| self.keys.insert(index, Key { place, value })).map(|()| index)
    }

    /// If all are to go, the first stays.
    pub fn remove(&mut self, selected: &[usize]) {
        let first = self.keys[0].clone();
        let kept = self.keys.drain(..).enumerate().filter(|(index, _)| !selected.contains(index));
        self.keys = kept.map(|(_, key)| key).collect();
        if self.keys.is_empty() {
            self.keys.push(first);
        }
    }

    /// Moves keys together, as far as the other keys and the places from 0 to `end` allow.
    pub fn shift(&mut self, selected: &[usize], mut distance: f32, end: f32) {
        for &index in selected {
            let fixed =
                |other: Option<usize>| other.filter(|it| !selected.contains(it)).and_then(|it| self.keys.get(it));
            let place = self.keys[index].place;
            let lowest = fixed(index.checked_sub(1)).map_or(0.0, |key| key.place);
            let highest = fixed(Some(index + 1)).map_or(end, |key| key.place);
            distance = distance.max((lowest - place).min(0.0)).min((highest - place).max(0.0));
        }
        if distance != 0.0 {
            // Rounded at a fixed number of decimals, so that a key that is stopped at 0 is exactly there.
            selected
                .iter()
                .for_each(|&it| self.keys[it].place = ((self.keys[it].place + distance) * 1e4).round() / 1e4);
        }
    }

    /// Changes the values of some keys. One that would stay the same keeps its spelling, and a parameter stays.
    pub fn map_values(&mut self, selected: &[usize], numbers: Numbers<'_>, change: impl Fn(Vec4) -> Vec4) {
        for &index in selected {
            let old = self.floats(index, numbers);
            if change(old) != old && !Binding::is_in(&self.keys[index].value) {
                self.keys[index].value = numbers.write(change(old));
            }
        }
    }

    /// Gives the first key a value, and the other keys the components of it that have changed.
    ///
    /// Red, green and blue count as one, so several stops can take a colour and keep their alphas.
    pub fn set_values(&mut self, selected: &[usize], numbers: Numbers<'_>, value: Data) {
        let Some((&first, others)) = selected.split_first() else { return };
        let old = self.floats(first, numbers);
        self.keys[first].value = value;
        let new = self.floats(first, numbers);
        let is_recolored = matches!(numbers.kind, Kind::Color) && new.truncate() != old.truncate();
        let changed = new.cmpne(old).bitmask() | if is_recolored { 0b111 } else { 0 };
        let merged =
            |own: Vec4| Vec4::from([0, 1, 2, 3].map(|it| if changed >> it & 1 == 1 { new[it] } else { own[it] }));
        self.map_values(others, numbers, merged);
    }

    pub fn reverse(&mut self) {
        let end = self.end();
        self.keys.reverse();
        self.keys.iter_mut().for_each(|key| key.place = rounded(end - key.place));
    }
}

fn even_place(index: usize, count: usize) -> f32 {
    index as f32 / (count - 1).max(1) as f32
}
