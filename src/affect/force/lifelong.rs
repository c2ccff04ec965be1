//! Random parameters that a particle keeps for its whole life.

use crate::affect::Spread;
use crate::lanes::Float;
use crate::parts::Id;
use crate::{Batch, Has, Lanes, inline_lanes};

/// Each variant has its own random number. Reordering them changes the particles.
pub(super) enum Lifelong {
    Radial,
    Tangential,
    Radius,
    EndRadius,
    Angle,
    Speed,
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
}
