//! A random orientation.

use crate::lanes::{Float4, FloatQuat};
use crate::parts::Orientation;
use crate::piece::Piece;
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Sets [`Orientation`] to a uniform random rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Orientation))]
pub struct RandomOrientation;

#[inline_lanes]
impl<P: Has<Orientation>, On> Affector<P, On> for RandomOrientation {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        // A uniform point on the 4D sphere is a point on each of two circles. The first squared radius is uniform in
        // 0..1, and the two squared radii add up to 1.
        let radius_squared = p.random();
        let first = p.random_on_circle() * radius_squared.sqrt();
        let second = p.random_on_circle() * (radius_squared.literal(1.0) - radius_squared).sqrt();
        p.set::<Orientation>(FloatQuat(Float4::new(first.x, first.y, second.x, second.y)));
    }
}
