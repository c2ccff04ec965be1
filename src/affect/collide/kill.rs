//! Kill volumes.

use super::Solid;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Kills the particles that are inside a [`Solid`], or those that are outside it. Its boundary counts as inside.
///
/// It tests only their current positions. To also kill particles that pass through the solid within one step, use
/// [`Collide::fatal`](crate::affect::Collide::fatal).
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[piece(needs(Pos), wrapped, rust = "Kill::outside({solid})")]
pub struct Kill<S> {
    /// The region, in world space.
    pub solid: S,
    /// If true, the particles inside the solid die. If false, the particles outside it die.
    #[param(skip)]
    pub inside: bool,
}

impl<S: Solid> Kill<S> {
    /// Kills the particles that are inside `solid`. For a plane, that means behind it.
    pub fn inside(solid: S) -> Self {
        Self { solid, inside: true }
    }

    /// Kills the particles that are outside `solid`.
    pub fn outside(solid: S) -> Self {
        Self { solid, inside: false }
    }
}

#[inline_lanes]
impl<S: Solid, P: Has<Pos>, On> Affector<P, On> for Kill<S> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let inside = self.solid.contains(p.get::<Pos>());
        let kills_inside = p.flag(self.inside);
        p.kill(kills_inside & inside | !kills_inside & !inside);
    }

    fn check(&self) -> Result<(), Error> {
        self.solid.validate()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.solid.translate(-origin);
    }
}
