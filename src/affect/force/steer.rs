//! Speed and heading over life.

use crate::affect::basis::turn_about_z;
use crate::parts::{Heading, Speed, Start, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Sets [`Vel`] to the velocity at birth, times [`Speed`], and turned by [`Heading`] in the xy plane.
///
/// Animate those two parts with any curve. Either may be left out of the layout. It undoes the forces that come before
/// it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel, Start<Vel>))]
pub struct Steer;

#[inline_lanes]
impl<P: Has<Vel> + Has<Start<Vel>>, On> Affector<P, On> for Steer {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let velocity = p.get::<Start<Vel>>() * p.get_or_default::<Speed>();
        p.set::<Vel>(velocity);
        if let Some(heading) = p.try_get::<Heading>() {
            p.set::<Vel>(turn_about_z(velocity, heading));
        }
    }
}
