//! A fan with no limit on its angle.

use super::{Fan, Spread};
use crate::parts::Vel;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};
use glam::Vec3;

/// Sets [`Vel`] to a random direction in a wedge of the xy plane, times a speed.
///
/// Unlike a [`Fan`], it may be wider than a full turn, as in other engines. Directions where it overlaps itself are then
/// more likely.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[piece(needs(Vel), label = "the fan", rust = "WideFan::new({direction}, {angle}, {speed})")]
pub struct WideFan {
    /// The middle of the wedge. Its z must be zero.
    #[param(direction, default = Vec3::Y)]
    pub direction: Vec3,
    /// The maximum angle to either side, in radians.
    #[param(non_negative, degrees, default)]
    pub angle: f32,
    /// Units per second.
    pub speed: Spread<f32>,
}

impl WideFan {
    /// A fan within `angle` radians of `direction`, at a constant speed or a range of speeds.
    pub fn new(direction: impl Into<Vec3>, angle: f32, speed: impl Into<Spread<f32>>) -> Self {
        Self { direction: direction.into(), angle, speed: speed.into() }
    }
}

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for WideFan {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        Fan::new(self.direction.truncate(), self.angle, self.speed).apply(p);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()?;
        check::that(self.direction.z == 0.0, "the z of the fan's direction", self.direction.z, "0")
    }
}
