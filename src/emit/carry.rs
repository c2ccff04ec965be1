//! Local space and pausing: what an emitter does to its living particles before a step.
//!
//! Particles are always stored in world space, so that affectors, bounds and drawing need know nothing of emitters.

use super::Pose;
use super::pose::ratio;
use super::transform::field;
use crate::lanes::{Float, Float3, Float4, FloatQuat, Uint};
use crate::layout::batch::Dt;
use crate::parts::{Anchor, Pos, PrevPos};
use crate::{Batch, Lanes, Particle, inline_lanes};
use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec3, Vec4};

/// One emitter's change of pose, as its difference from no change. All zeros leave a particle exactly as it is.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Carry {
    x_axis: Vec3,
    y_axis: Vec3,
    z_axis: Vec3,
    pivot: Vec3,
    shift: Vec3,
    turn: [f32; 4],
    growth: f32,
    pub paused: f32,
}

impl Carry {
    pub const WORDS: usize = size_of::<Self>() / 4;

    pub fn between(from: Pose, to: Pose) -> Self {
        let moved = Self { shift: to.position - from.position, ..Self::zeroed() };
        if (from.rotation, from.scale) == (to.rotation, to.scale) {
            return moved;
        }
        let Mat3 { x_axis, y_axis, z_axis } = from.change_to(to) - Mat3::IDENTITY;
        let turn = (Vec4::from(to.rotation * from.rotation.conjugate()) - Vec4::W).to_array();
        Self {
            x_axis,
            y_axis,
            z_axis,
            pivot: from.position,
            turn,
            growth: ratio(from.size(), to.size()) - 1.0,
            ..moved
        }
    }
}

/// Carries particles along. `word` gives the words of each one's [`Carry`].
#[inline_lanes]
pub(crate) fn carry<P: Particle, L: Lanes>(p: &mut Batch<P, L>, word: impl Fn(usize) -> Uint<L>) {
    let axes: [Float3<L>; 3] = [field!(word, Carry, x_axis), field!(word, Carry, y_axis), field!(word, Carry, z_axis)];
    let change = |v: Float3<L>| axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
    let (pivot, shift): (Float3<L>, Float3<L>) = (field!(word, Carry, pivot), field!(word, Carry, shift));
    p.try_set::<PrevPos>(p.get_or_default::<Pos>());
    p.change::<Pos>(|point| point + (change(point - pivot) + shift));
    p.change::<Anchor>(|point| point + (change(point - pivot) + shift));

    let (growth, paused): (Float<L>, Float<L>) = (field!(word, Carry, growth), field!(word, Carry, paused));
    let (turn, one): (Float4<L>, _) = (field!(word, Carry, turn), growth.literal(1.0));
    p.transform(|v| v + change(v), FloatQuat(Float4 { w: turn.w + one, ..turn }), one + growth);
    p.set_side::<Dt>(p.dt() * (one - paused));
}
