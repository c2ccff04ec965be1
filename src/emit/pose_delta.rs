//! Local space and pausing: what an emitter does to its living particles before a step.
//!
//! Particles are always stored in world space, so affectors, bounds and drawing do not need to know about emitters.
//! A local emitter moves its particles by its own change of pose.

use super::Pose;
use super::pose::ratio;
use super::transform::field;
use crate::lanes::{Float, Float3, Float4, FloatQuat, Uint};
use crate::layout::step_values::Dt;
use crate::parts::{Anchor, Pos, PrevPos};
use crate::{Batch, Lanes, Particle, inline_lanes};
use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec3, Vec4};

/// One emitter's change of pose in a step.
///
/// The identity is subtracted from each field, so a delta of all zeros leaves a particle exactly as it is.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PoseDelta {
    x_axis: Vec3,
    y_axis: Vec3,
    z_axis: Vec3,
    pivot: Vec3,
    translation: Vec3,
    rotation: [f32; 4],
    growth: f32,
    /// 1 if the emitter is paused, and otherwise 0.
    pub paused: f32,
}

impl PoseDelta {
    pub const WORDS: usize = size_of::<Self>() / 4;

    pub fn between(from: Pose, to: Pose) -> Self {
        let moved = Self { translation: to.position - from.position, ..Self::zeroed() };
        if (from.rotation, from.scale) == (to.rotation, to.scale) {
            return moved;
        }
        let Mat3 { x_axis, y_axis, z_axis } = from.change_to(to) - Mat3::IDENTITY;
        let rotation = (Vec4::from(to.rotation * from.rotation.conjugate()) - Vec4::W).to_array();
        let growth = ratio(from.size(), to.size()) - 1.0;
        Self { x_axis, y_axis, z_axis, pivot: from.position, rotation, growth, ..moved }
    }
}

/// Moves particles with their emitters, and sets the `dt` of paused ones to zero.
///
/// `word` gives the words of each particle's [`PoseDelta`].
#[inline_lanes]
pub(crate) fn follow_emitter<P: Particle, L: Lanes>(p: &mut Batch<P, L>, word: impl Fn(usize) -> Uint<L>) {
    let x_axis: Float3<L> = field!(word, PoseDelta, x_axis);
    let y_axis: Float3<L> = field!(word, PoseDelta, y_axis);
    let z_axis: Float3<L> = field!(word, PoseDelta, z_axis);
    let pivot: Float3<L> = field!(word, PoseDelta, pivot);
    let translation: Float3<L> = field!(word, PoseDelta, translation);
    let change = |v: Float3<L>| x_axis * v.x + y_axis * v.y + z_axis * v.z;
    p.try_set::<PrevPos>(p.get_or_default::<Pos>());
    p.change::<Pos>(|point| point + (change(point - pivot) + translation));
    p.change::<Anchor>(|point| point + (change(point - pivot) + translation));

    let rotation: Float4<L> = field!(word, PoseDelta, rotation);
    let growth: Float<L> = field!(word, PoseDelta, growth);
    let one = growth.literal(1.0);
    p.transform(|v| v + change(v), FloatQuat(Float4 { w: rotation.w + one, ..rotation }), one + growth);

    let paused: Float<L> = field!(word, PoseDelta, paused);
    p.set_step_value::<Dt>(p.dt() * (one - paused));
}
