//! Velocity within two angles.

use crate::affect::Spread;
use crate::affect::basis::unit;
use crate::parts::Vel;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Sets [`Vel`] to a direction that is turned sideways by one uniform angle and then up or down by another, times a
/// speed.
///
/// Sideways is level, or along z if the direction is vertical. With no pitch it is a flat fan.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[piece(needs(Vel), label = "the spray", rust = "SquareSpray::new({direction}, {yaw}, {pitch}, {speed})")]
pub struct SquareSpray {
    /// The middle of the spray. It can have any length except zero.
    #[param(direction, default = Vec3::Y)]
    pub direction: Vec3,
    /// The maximum angle to either side, in radians.
    #[param(non_negative, degrees, default)]
    pub yaw: f32,
    /// The maximum angle up or down, in radians.
    #[param(non_negative, degrees, default)]
    pub pitch: f32,
    /// Units per second.
    pub speed: Spread<f32>,
}

impl SquareSpray {
    /// A spray about `direction`, at a constant speed or a range of speeds.
    pub fn new(direction: impl Into<Vec3>, yaw: f32, pitch: f32, speed: impl Into<Spread<f32>>) -> Self {
        Self { direction: direction.into(), yaw, pitch, speed: speed.into() }
    }
}

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for SquareSpray {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let ahead = unit(self.direction);
        let level = Vec3::Y.cross(ahead);
        let side = unit(if level.length_squared() > 1e-8 { level } else { Vec3::Z });
        let (right, forward) = Spread::Range(-self.yaw, self.yaw).sample(p).sin_cos();
        let (up, flat) = Spread::Range(-self.pitch, self.pitch).sample(p).sin_cos();
        let direction = (forward * ahead + right * side) * flat + up * ahead.cross(side);
        let speed = self.speed.sample(p);
        p.set::<Vel>(direction * speed);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
