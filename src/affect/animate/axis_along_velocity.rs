//! Remembering the direction of motion.

use crate::parts::{Axis, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Turns [`Axis`] to the direction of [`Vel`] while the particle is faster than this speed.
///
/// A stretched quad that is drawn along its axis then keeps its heading when it comes to rest.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel, Axis), label = "the least speed that turns a particle")]
pub struct AxisAlongVelocity(#[param(non_negative)] pub f32);

#[inline_lanes]
impl<P: Has<Vel> + Has<Axis>, On> Affector<P, On> for AxisAlongVelocity {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let velocity = p.get::<Vel>();
        let is_moving = velocity.length().gt(self.0.max(1e-9));
        p.set::<Axis>(is_moving.select(velocity.normalize_or_zero(), p.get::<Axis>()));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
