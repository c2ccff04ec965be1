//! Rotation in 2D and in 3D.

use crate::lanes::FloatQuat;
use crate::parts::{AngularVel, Orientation, Rotation, Spin};
use crate::piece::Piece;
use crate::{Affector, Batch, Has, Lanes, inline_lanes};
use std::f32::consts::TAU;

/// Rotates quads: `Rotation += Spin × dt`.
///
/// Beyond 16 turns in either direction, whole turns are removed. So a particle that lives for days still rotates
/// smoothly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Rotation, Spin))]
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

/// Rotates meshes: [`Orientation`] rotates about [`AngularVel`] by that vector's length times `dt`, and stays
/// normalised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Orientation, AngularVel))]
pub struct Tumbling;

#[inline_lanes]
impl<P: Has<Orientation> + Has<AngularVel>, On> Affector<P, On> for Tumbling {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let turn = FloatQuat::from_scaled_axis(p.get::<AngularVel>() * p.dt());
        p.set::<Orientation>((turn * p.get::<Orientation>()).normalize());
    }
}
