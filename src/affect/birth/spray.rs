//! Velocity within a cone.

use crate::affect::Spread;
use crate::affect::basis::Basis;
use crate::parts::Vel;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Sets [`Vel`] to a uniform random direction in a cone, times a speed.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[piece(needs(Vel), rust = "Spray::new({direction}, {angle}, {speed})")]
pub struct Spray {
    /// The cone's axis. It can have any length except zero.
    #[param(direction, default = Vec3::Y)]
    pub direction: Vec3,
    /// The maximum angle from the axis, in radians, from 0 to π. At 0 there is one direction, and π gives every
    /// direction.
    #[param(half_turn, degrees, default)]
    pub angle: f32,
    /// Units per second.
    pub speed: Spread<f32>,
}

impl Spray {
    /// A spray within `angle` radians of `direction`, at a constant speed or a range of speeds.
    pub fn new(direction: impl Into<Vec3>, angle: f32, speed: impl Into<Spread<f32>>) -> Self {
        Self { direction: direction.into(), angle, speed: speed.into() }
    }
}

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for Spray {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        // 1 - cos(angle), in the form that keeps its precision for a narrow cone.
        let sin = p.splat(self.angle * 0.5).sin();
        let velocity = p.random_on_cap((sin + sin) * sin) * self.speed.sample(p);
        p.set::<Vel>(Basis::around(self.direction).vector(velocity.truncate(), velocity.z));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
