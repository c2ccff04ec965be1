//! A pull towards a point.

use super::{Falloff, center};
use crate::parts::{Pos, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Accelerates particles towards a point: `Vel += direction × strength × falloff × dt`. At the point it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Vel), rust = "Attractor::new({center}, {strength})")]
pub struct Attractor {
    /// The point, measured from the [`Anchor`](crate::parts::Anchor) if the layout has one.
    #[param(anchored, default, method = "at", label = "the attractor's centre")]
    pub center: Vec3,
    /// Units per second squared. A negative strength repels.
    pub strength: f32,
    /// How it weakens with distance.
    #[param(default)]
    pub falloff: Falloff,
}

impl Attractor {
    /// A pull that is the same at any distance.
    pub fn new(center: impl Into<Vec3>, strength: f32) -> Self {
        Self { center: center.into(), strength, falloff: Falloff::None }
    }

    /// The same pull, weakening with distance.
    pub fn falloff(self, falloff: Falloff) -> Self {
        Self { falloff, ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel>, On> Affector<P, On> for Attractor {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let offset = center::offset(p, self.center);
        let distance = offset.length();
        let gain = self.falloff.at(distance) * self.strength * p.dt();
        p.set::<Vel>(p.get::<Vel>() - offset * distance.recip_or_zero() * gain);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_params::<P>(origin);
    }
}
