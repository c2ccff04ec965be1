//! Moving straight to a point.

use super::center;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Moves [`Pos`] towards a point by `speed × dt`, and stops there. It does not change the velocity.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos), rust = "Approach::new({center}, {speed})")]
pub struct Approach {
    /// The point, measured from the [`Anchor`](crate::parts::Anchor) if the layout has one.
    #[param(anchored, default, label = "the point approached")]
    pub center: Vec3,
    /// Units per second. A negative speed moves away.
    #[param(label = "the speed of approach")]
    pub speed: f32,
    /// The fraction of the movement that is applied along each axis, from 0 to 1.
    #[param(fraction, default = Vec3::ONE, since = 2, label = "the share of an axis")]
    pub axes: Vec3,
}

impl Approach {
    /// An approach along all three axes.
    pub fn new(center: impl Into<Vec3>, speed: f32) -> Self {
        Self { center: center.into(), speed, axes: Vec3::ONE }
    }

    /// The same, along these [`axes`](#structfield.axes) only.
    pub fn axes(self, axes: impl Into<Vec3>) -> Self {
        Self { axes: axes.into(), ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Approach {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let offset = center::offset(p, self.center);
        let stride = (p.dt() * self.speed).min(offset.length());
        p.set::<Pos>(p.get::<Pos>() - offset.normalize_or_zero() * stride * self.axes);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_params::<P>(origin);
    }
}
