//! A velocity that is given outright, and is not stored.

use super::lifelong::steady;
use crate::affect::{Curve, Spread};
use crate::parts::{Id, Life, Pos};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Keeps the random numbers of a drift apart from those of other affectors.
const FIRST_DRAW: u32 = 0x100;

/// Moves particles along a vector: `Pos += along × speed × curve × dt`. It does not change the velocity.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Life, Id), rust = "Drift::new({along}, {speed})")]
pub struct Drift {
    /// The direction. Its length multiplies the speed.
    #[param(label = "the drift's direction")]
    pub along: Vec3,
    /// Units per second. Each particle samples a range only once.
    #[param(default = 1.0)]
    pub speed: Spread<f32>,
    /// Multiplies the speed over each particle's life.
    #[param(over = Life, default = steady())]
    pub curve: Curve<f32>,
    /// Two drifts with different seeds sample their ranges independently.
    #[param(default)]
    pub seed: u32,
}

impl Drift {
    /// A drift at a constant speed or a range of speeds.
    pub fn new(along: impl Into<Vec3>, speed: impl Into<Spread<f32>>) -> Self {
        Self { along: along.into(), speed: speed.into(), curve: [1.0].into(), seed: 0 }
    }

    /// The same, times a curve over each particle's life.
    pub fn curve(self, curve: impl Into<Curve<f32>>) -> Self {
        Self { curve: curve.into(), ..self }
    }

    /// The same, with another [`seed`](#structfield.seed).
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Life> + Has<Id>, On> Affector<P, On> for Drift {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let (min, max) = self.speed.ends();
        let speed = min + p.lifelong_random(self.seed.wrapping_add(FIRST_DRAW)) * (max - min);
        let stride = speed * self.curve.sample(p.get::<Life>().fraction()) * p.dt();
        p.set::<Pos>(p.get::<Pos>() + stride * self.along);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
