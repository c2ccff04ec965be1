//! Places where particles die.

use super::Solid;
use crate::lanes::{Operand, Wide};
use crate::parts::Pos;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Kills the particles that are inside a [`Solid`], or those that are outside it. Its boundary counts as inside.
///
/// It looks only at where they are now. To catch those that pass right through, use
/// [`Collide::fatal`](crate::affect::Collide::fatal).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Kill<S> {
    /// The place, in the world.
    pub solid: S,
    /// Whether the particles inside it die, or the others.
    pub inside: bool,
}

impl<S: Solid> Kill<S> {
    /// Kills what is in `solid`, or behind a plane.
    pub fn inside(solid: S) -> Self {
        Self { solid, inside: true }
    }

    /// Kills what has left `solid`.
    pub fn outside(solid: S) -> Self {
        Self { solid, inside: false }
    }
}

#[inline_lanes]
impl<S: Solid, P: Has<Pos>, On> Affector<P, On> for Kill<S> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let inside = self.solid.contains(p.get::<Pos>());
        p.kill(Wide::choose(self.inside.widen(p.lanes), inside, !inside));
    }

    fn check(&self) -> Result<(), Error> {
        self.solid.validate()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.solid.translate(-origin);
    }
}
