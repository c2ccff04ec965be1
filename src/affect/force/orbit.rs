//! Circling an axis.

use super::center;
use crate::affect::basis::unit;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Rotates [`Pos`] about an axis by `speed × dt`, on an exact circle at any frame rate. It does not change the
/// velocity.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos), rust = "Orbit::new({axis}, {speed})")]
pub struct Orbit {
    /// A point on the axis, measured from the [`Anchor`](crate::parts::Anchor) if the layout has one.
    #[param(anchored, default, method = "at", label = "the orbit's centre")]
    pub center: Vec3,
    /// The direction of the axis.
    #[param(direction, default = Vec3::Y)]
    pub axis: Vec3,
    /// Radians per second, anticlockwise as seen from the tip of the axis.
    #[param(degrees)]
    pub speed: f32,
}

impl Orbit {
    /// An orbit about an axis through the origin.
    pub fn new(axis: impl Into<Vec3>, speed: f32) -> Self {
        Self { center: Vec3::ZERO, axis: axis.into(), speed }
    }

    /// The same orbit, moved to `center`.
    pub fn at(self, center: impl Into<Vec3>) -> Self {
        Self { center: center.into(), ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Orbit {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        center::turn(p, self.center, unit(self.axis), p.dt() * (self.speed * 0.5));
    }

    const HAS_FAST_PATH: bool = true;

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_params::<P>(origin);
    }
}
