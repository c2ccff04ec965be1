//! Taking particles from one pose to another.
//!
//! A local emitter moves its particles by its own change of pose, so they can be stored in world space like any others.
//! The same code converts between the world and a system's own space.

use super::transform::{Transform, field};
use super::world_pose::{RotationScale, WorldPose};
use crate::lanes::{Float3, Operand, Uint};
use crate::layout::slots::Slots;
use crate::parts::{Pos, PrevPos};
use crate::{Batch, Lanes, Particle, inline_lanes, portable};
use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Quat, Vec3};

/// A change of pose. Its first fields are those of a [`Transform`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PoseDelta {
    x_axis: Vec3,
    y_axis: Vec3,
    z_axis: Vec3,
    rotation: [f32; 4],
    hand: f32,
    size: f32,
    /// The position before the change.
    pivot: Vec3,
    translation: Vec3,
}

/// A [`PoseDelta`] as a plan holds it: its bits, XORed with those of [`PoseDelta::NONE`].
///
/// All zeros then leave a particle exactly as it is, and that is what the GPU reads outside a table.
pub(crate) type PackedDelta = [u32; PoseDelta::WORDS];

impl PoseDelta {
    pub const WORDS: usize = size_of::<Self>() / 4;

    pub const NONE: Self = Self {
        x_axis: Vec3::X,
        y_axis: Vec3::Y,
        z_axis: Vec3::Z,
        rotation: [0.0, 0.0, 0.0, 1.0],
        hand: 1.0,
        size: 1.0,
        pivot: Vec3::ZERO,
        translation: Vec3::ZERO,
    };

    pub fn between(from: &WorldPose, to: &WorldPose) -> Self {
        let linear = if from.inner == to.inner {
            Self::turn(from.outer, to.outer)
        } else {
            let leave = Self::turn(from.outer, RotationScale::IDENTITY);
            let enter = Self::turn(RotationScale::IDENTITY, to.outer);
            enter.after(Self::turn(from.inner, to.inner).after(leave))
        };
        Self { pivot: from.position, translation: to.position - from.position, ..linear }
    }

    /// An axis that `from` has flattened is left unscaled.
    fn turn(from: RotationScale, to: RotationScale) -> Self {
        if from == to {
            return Self::NONE;
        }
        let ratio = |from: f32, to: f32| if from.abs() > 1e-12 { to / from } else { 1.0 };
        let scale = Vec3::from(std::array::from_fn(|axis| ratio(from.scale[axis], to.scale[axis])));
        let undo = from.rotation.conjugate();
        let matrix = Mat3::from_quat(to.rotation) * Mat3::from_diagonal(scale) * Mat3::from_quat(undo);
        let hand = from.hand() * to.hand();
        Self::linear(matrix, portable::compose(to.rotation, mirrored(undo, hand)), hand, ratio(from.size(), to.size()))
    }

    pub fn after(self, inner: Self) -> Self {
        let rotation =
            portable::compose(Quat::from_array(self.rotation), mirrored(Quat::from_array(inner.rotation), self.hand));
        Self::linear(self.matrix() * inner.matrix(), rotation, self.hand * inner.hand, self.size * inner.size)
    }

    pub fn rotation(rotation: Quat) -> Self {
        Self::linear(Mat3::from_quat(rotation), rotation, 1.0, 1.0)
    }

    fn linear(Mat3 { x_axis, y_axis, z_axis }: Mat3, rotation: Quat, hand: f32, size: f32) -> Self {
        Self { x_axis, y_axis, z_axis, rotation: rotation.to_array(), hand, size, ..Self::NONE }
    }

    /// The same rotation and scale, for a change from `position` to the origin.
    pub fn to_origin_from(self, position: Vec3) -> Self {
        Self { pivot: position, translation: -position, ..self }
    }

    pub fn matrix(&self) -> Mat3 {
        Mat3::from_cols(self.x_axis, self.y_axis, self.z_axis)
    }

    pub fn point(&self, point: Vec3) -> Vec3 {
        self.matrix() * (point - self.pivot) + (self.pivot + self.translation)
    }

    pub fn pack(&self) -> PackedDelta {
        let words: PackedDelta = bytemuck::cast(*self);
        std::array::from_fn(|index| words[index] ^ unchanged_word(index))
    }
}

#[cfg(feature = "gpu")]
impl PoseDelta {
    pub fn vector_on_lanes<L: Lanes>(&self, vector: Float3<L>) -> Float3<L> {
        let axis = |axis: Vec3| axis.widen(vector.x.0);
        axis(self.x_axis) * vector.x + axis(self.y_axis) * vector.y + axis(self.z_axis) * vector.z
    }

    pub fn point_on_lanes<L: Lanes>(&self, point: Float3<L>) -> Float3<L> {
        self.vector_on_lanes(point - self.pivot) + (self.pivot + self.translation)
    }

    /// [`rotation`](Self::rotation) about `pivot`, as the words of a [`PackedDelta`].
    pub fn rotation_words<L: Lanes>(
        rotation: crate::lanes::FloatQuat<L>,
        pivot: Float3<L>,
    ) -> impl Fn(usize) -> Uint<L> {
        use crate::lanes::Wide;
        let one = pivot.x.literal(1.0);
        let [x, y, z] = Transform::new(rotation, Float3::splat(one)).axes.map(Wide::to_words);
        let scales = [one.to_bits(); 2];
        let words = [&x[..3], &y[..3], &z[..3], &rotation.to_words(), &scales, &pivot.to_words()[..3]].concat();
        let zero = Uint::constant(one.0, 0);
        move |index| words.get(index).map_or(zero, |&word| word ^ zero.literal(unchanged_word(index)))
    }

    /// [`to_origin_from`](Self::to_origin_from), for the words of a [`PackedDelta`].
    pub fn words_to_origin_from<L: Lanes>(
        packed: impl Fn(usize) -> Uint<L>,
        position: Float3<L>,
    ) -> impl Fn(usize) -> Uint<L> {
        use crate::lanes::Wide;
        let (pivot, translation) = (position.to_words(), (-position).to_words());
        move |word| match word.checked_sub(std::mem::offset_of!(Self, pivot) / 4) {
            None => packed(word),
            Some(index) => {
                if index < 3 {
                    pivot[index]
                } else {
                    translation[index - 3]
                }
            }
        }
    }
}

/// The rotation as it is seen in a mirror that multiplies x by `hand`.
fn mirrored(rotation: Quat, hand: f32) -> Quat {
    Quat::from_xyzw(rotation.x, rotation.y * hand, rotation.z * hand, rotation.w)
}

#[inline(always)]
fn unchanged_word(index: usize) -> u32 {
    bytemuck::cast::<_, PackedDelta>(PoseDelta::NONE)[index]
}

/// Moves particles with their emitters.
///
/// `packed` gives the words of each particle's [`PackedDelta`].
#[inline_lanes]
pub(crate) fn follow_emitter<P: Particle, L: Lanes>(p: &mut Batch<P, L>, packed: impl Fn(usize) -> Uint<L>) {
    let lanes = p.lanes;
    let word = |index| packed(index) ^ Uint::constant(lanes, unchanged_word(index));
    let transform = Transform {
        axes: [field!(word, PoseDelta, x_axis), field!(word, PoseDelta, y_axis), field!(word, PoseDelta, z_axis)],
        rotation: field!(word, PoseDelta, rotation),
        hand: field!(word, PoseDelta, hand),
        size: field!(word, PoseDelta, size),
    };
    let pivot: Float3<L> = field!(word, PoseDelta, pivot);
    let translation: Float3<L> = field!(word, PoseDelta, translation);
    let before = p.get_or_default::<Pos>();
    // In this form, a particle that the delta does not move keeps its exact position.
    p.parts.map_points(&|point| point + (transform.vector(point - pivot) - (point - pivot) + translation));
    p.transform(&transform);
    p.set_normal(transform.normal(p.normal()));
    if let Some(moved) = p.try_get::<PrevPos>() {
        p.try_set::<PrevPos>(p.state.prev_pos_is_set.widen(lanes).select(before, moved));
    }
}
