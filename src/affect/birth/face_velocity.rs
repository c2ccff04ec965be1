//! Turning a newborn to the direction in which it moves.
#![allow(dead_code, reason = "only effect files use it")]

use crate::parts::{End, Rotation, Vel};
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Sets [`Rotation`] to the direction of [`Vel`] in the xy plane, and turns the end rotation by the same angle.
#[derive(Clone)]
pub(crate) struct FaceVelocity;

#[inline_lanes]
impl<P: Has<Vel> + Has<Rotation> + Has<End<Rotation>>, On> Affector<P, On> for FaceVelocity {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let heading = p.get::<Vel>().y.atan2(p.get::<Vel>().x);
        p.set::<End<Rotation>>(p.get::<End<Rotation>>() - p.get::<Rotation>() + heading);
        p.set::<Rotation>(heading);
    }
}
