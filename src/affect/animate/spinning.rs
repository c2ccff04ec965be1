//! Turning, in the plane and in space.

use crate::lanes::FloatQuat;
use crate::parts::{AngularVel, Orientation, Rotation, Spin};
use crate::{Affector, Batch, Has, Lanes, inline_lanes};
use std::f32::consts::TAU;

/// Turns quads: `Rotation += Spin × dt`.
///
/// Past 16 turns either way, whole turns are dropped, so that a particle which lives for days still turns smoothly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spinning;

#[inline_lanes]
impl<P: Has<Rotation> + Has<Spin>, On> Affector<P, On> for Spinning {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        const PERIOD: f32 = 32.0 * TAU;
        let angle = p.get::<Rotation>() + p.get::<Spin>() * p.dt();
        let periods = (angle * angle.literal(1.0 / PERIOD) + angle.literal(0.5)).floor();
        p.set::<Rotation>(angle - periods * angle.literal(PERIOD));
    }
}

/// Turns meshes: [`Orientation`] goes round [`AngularVel`] by its length times `dt`, and stays at length 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tumbling;

#[inline_lanes]
impl<P: Has<Orientation> + Has<AngularVel>, On> Affector<P, On> for Tumbling {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let turn = FloatQuat::from_scaled_axis(p.get::<AngularVel>() * p.dt());
        p.set::<Orientation>((turn * p.get::<Orientation>()).normalize());
    }
}
