//! Another tool's curves, and the keys that follow them most closely.

use super::context::Context;
use super::key::Key;
use super::number::{number, numbers};
use crate::affect::Curve;
use crate::piece::Data;
use glam::Vec4;

const MAX_KEYS: usize = Curve::<f32>::MAX_KEYS;
const EVEN_SAMPLES: u16 = 100;
/// The width that a sudden jump gets.
const JUMP: f32 = 1e-4;
/// Keys are added until the error is below this fraction of the largest value.
const TOLERANCE: f32 = 0.003;
/// A larger error gets a warning.
const NOTICEABLE: f32 = 0.05;

/// Values at places, in order. There is at least one.
#[derive(Clone, Debug)]
pub struct Keys<V>(Vec<(f32, V)>);

impl<V: Copy> Keys<V> {
    /// It is `None` if there is no key.
    pub fn new(keys: impl IntoIterator<Item = (f32, V)>) -> Option<Self> {
        let mut keys = Vec::from_iter(keys);
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        (!keys.is_empty()).then_some(Self(keys))
    }

    pub fn constant(value: V) -> Self {
        Self(vec![(0.0, value)])
    }

    pub fn all(&self) -> &[(f32, V)] {
        &self.0
    }

    pub fn places(&self) -> impl Iterator<Item = f32> {
        self.0.iter().map(|key| key.0)
    }

    /// The indices of the keys on either side of `place`, and how far it is between them. Beyond an end, both are that
    /// end.
    pub fn around(&self, place: f32) -> (usize, usize, f32) {
        let next = self.0.partition_point(|key| key.0 <= place);
        let (from, to) = (next.saturating_sub(1), next.min(self.0.len() - 1));
        let span = self.0[to].0 - self.0[from].0;
        (from, to, if span > 0.0 { (place - self.0[from].0) / span } else { 0.0 })
    }

    /// The value of the last key at or before `place`.
    pub fn stepped(&self, place: f32) -> V {
        self.0[self.around(place).0].1
    }

    /// The value on the straight lines between the keys.
    pub fn linear(&self, place: f32) -> V
    where
        V: std::ops::Add<Output = V> + std::ops::Sub<Output = V> + std::ops::Mul<f32, Output = V>,
    {
        let (from, to, weight) = self.around(place);
        self.0[from].1 + (self.0[to].1 - self.0[from].1) * weight
    }
}

impl Context<'_> {
    /// A curve of numbers that follows `value` from 0 to 1. `corners` are the places where that may bend or jump.
    pub(super) fn curve(&mut self, key: &Key, corners: impl Iterator<Item = f32>, value: impl Fn(f32) -> f32) -> Data {
        self.curve_of::<1>(key, corners, |place| Vec4::splat(value(place)))
    }

    /// The same, for the first `N` components of a vector.
    pub(super) fn curve_of<const N: usize>(
        &mut self,
        key: &Key,
        corners: impl Iterator<Item = f32>,
        value: impl Fn(f32) -> Vec4,
    ) -> Data {
        let (keys, error) = fit(corners.collect(), &value);
        if error > NOTICEABLE {
            let percent = (error * 100.0).round();
            self.warn(key, format_args!("the curve is simplified to {MAX_KEYS} keys, and is up to {percent}% off"));
        }
        let data =
            |value: Vec4| if N == 1 { number(value.x) } else { numbers::<N>(std::array::from_fn(|at| value[at])) };
        Data::List(match keys.0[..] {
            [(_, first), ..] if keys.0.iter().all(|key| key.1 == first) => vec![data(first)],
            [(_, first), (_, last)] => vec![data(first), data(last)],
            _ => keys.0.iter().map(|&(place, value)| Data::Tuple(vec![number(place), data(value)])).collect(),
        })
    }
}

/// Starts from the corners if they are few enough, and adds a key wherever the error is largest.
fn fit(mut corners: Vec<f32>, value: &dyn Fn(f32) -> Vec4) -> (Keys<Vec4>, f32) {
    corners.retain(|&place| place > 0.0 && place < 1.0);
    let even = (0..=EVEN_SAMPLES).map(|index| f32::from(index) / f32::from(EVEN_SAMPLES));
    let scale = even.clone().chain(corners.clone()).fold(Vec4::splat(1e-6), |most, at| most.max(value(at).abs()));
    let distance = |a: Vec4, b: Vec4| ((a - b).abs() / scale).max_element();
    let jumps = corners.iter().filter(|&&at| at > JUMP && distance(value(at), value(at - JUMP)) > NOTICEABLE / 5.0);
    let before_jumps = Vec::from_iter(jumps.map(|at| at - JUMP));
    corners.extend(before_jumps.into_iter().chain([0.0, 1.0]));
    corners.sort_by(f32::total_cmp);
    corners.dedup();

    let sample = |place| (place, value(place));
    let first = if corners.len() <= MAX_KEYS { &corners[..] } else { &[0.0, 1.0] };
    let mut keys = Keys(first.iter().copied().map(sample).collect());
    let samples = Vec::from_iter(corners.iter().copied().chain(even).map(sample));
    loop {
        let errors = samples.iter().map(|&(place, value)| (distance(keys.linear(place), value), (place, value)));
        let (error, worst) = errors.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are samples");
        if error <= TOLERANCE || keys.0.len() == MAX_KEYS {
            return (keys, error);
        }
        keys.0.insert(keys.0.partition_point(|key| key.0 <= worst.0), worst);
    }
}
