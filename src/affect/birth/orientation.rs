//! Facing any way.

use crate::lanes::{Float4, FloatQuat};
use crate::parts::Orientation;
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Sets [`Orientation`] to a rotation drawn uniformly from all rotations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RandomOrientation;

#[inline_lanes]
impl<P: Has<Orientation>, On> Affector<P, On> for RandomOrientation {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        // A uniform point on the sphere in four dimensions is two circles whose squared radii share out 1 uniformly.
        let share = p.random();
        let first = p.random_on_circle() * share.sqrt();
        let second = p.random_on_circle() * (share.literal(1.0) - share).sqrt();
        p.set::<Orientation>(FloatQuat(Float4::new(first.x, first.y, second.x, second.y)));
    }
}
