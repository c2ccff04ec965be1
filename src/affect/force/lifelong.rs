//! Random parameters that a particle keeps for its whole life.

use crate::affect::{Curve, Spread};
use crate::lanes::Float;
use crate::parts::{Id, Life};
use crate::piece::Data;
use crate::{Batch, Has, Lanes, inline_lanes};

/// Each variant has its own random number. Reordering them changes the particles.
pub(super) enum Lifelong {
    Radial,
    Tangential,
    Radius,
    EndRadius,
    Angle,
    Speed,
    Thrust,
    Damping,
    OrbitSpeed,
    RadialSpeed,
}

#[inline_lanes]
impl Lifelong {
    pub fn sample<P: Has<Id>, L: Lanes>(self, spread: Spread<f32>, p: &Batch<P, L>) -> Float<L> {
        let (min, max) = spread.ends();
        if L::BRANCHES && min == max {
            return p.splat(min);
        }
        min + p.lifelong_random(self as u32) * (max - min)
    }

    /// The sample, times a curve over the particle's life.
    pub fn over_life<P: Has<Id> + Has<Life>, L: Lanes>(
        self,
        spread: Spread<f32>,
        curve: &Curve<f32>,
        p: &Batch<P, L>,
    ) -> Float<L> {
        self.sample(spread, p) * curve.sample(p.get::<Life>().fraction())
    }
}

/// The curve that is 1 everywhere, as a file writes it.
pub(super) fn steady() -> Data {
    Data::List(vec![1.0.into()])
}
