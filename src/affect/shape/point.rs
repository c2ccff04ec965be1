//! A single position.

use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Sets [`Pos`] to one position. The normal is a uniform random direction, as on a sphere of no size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Pos))]
pub struct Point(pub Vec3);

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Point {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let normal = p.random_on_sphere();
        p.set::<Pos>(self.0);
        p.set_normal(normal);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
