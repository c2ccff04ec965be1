//! What a rotation, a scale and a mirror do to each kind of part.

use crate::lanes::{Float, Float3, Float4, FloatQuat, Uint, Wide};
use crate::layout::particle::table;
use crate::layout::pose_action::PoseAction;
use crate::layout::slots::{PartMap, Posed, Slots};
use crate::{Batch, Lanes, Particle, inline_lanes};

/// A rotation keeps the xy plane if the other two components of its quaternion are below the root of this.
pub(crate) const PLANAR_TOLERANCE: f32 = 1e-10;

/// A linear map for each particle.
#[derive(Clone, Copy)]
pub(super) struct Transform<L: Lanes> {
    /// The images of x, y and z.
    pub axes: [Float3<L>; 3],
    /// Without its scale, the map multiplies x by `hand` and then turns by this.
    pub rotation: FloatQuat<L>,
    /// -1 for a mirror, and otherwise 1.
    pub hand: Float<L>,
    /// The factor for sizes.
    pub size: Float<L>,
}

#[inline_lanes]
impl<L: Lanes> Transform<L> {
    /// Scales, and then turns. Only the x of `scale` may be negative.
    pub fn new(rotation: FloatQuat<L>, scale: Float3<L>) -> Self {
        let one = scale.x.literal(1.0);
        let Float4 { x, y, z, w } = rotation.0;
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let axes = [
            Float3::new(one - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2) * scale.x,
            Float3::new(x * y2 - w * z2, one - (x * x2 + z * z2), y * z2 + w * x2) * scale.y,
            Float3::new(x * z2 + w * y2, y * z2 - w * x2, one - (x * x2 + y * y2)) * scale.z,
        ];
        let median = scale.x.abs().min(scale.y).max(scale.x.abs().max(scale.y).min(scale.z));
        Self { axes, rotation, hand: scale.x.lt(one.literal(0.0)).select(-one, one), size: median }
    }

    /// `inner`, and then `self`.
    pub fn after(&self, inner: &Self) -> Self {
        self.hand.0.out_of_line(|| Self {
            axes: [self.vector(inner.axes[0]), self.vector(inner.axes[1]), self.vector(inner.axes[2])],
            rotation: self.orientation(inner.rotation),
            hand: self.hand * inner.hand,
            size: self.size * inner.size,
        })
    }

    pub fn vector(&self, vector: Float3<L>) -> Float3<L> {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }

    /// A normal stays at right angles to its surface, and keeps its length.
    pub fn normal(&self, normal: Float3<L>) -> Float3<L> {
        self.hand.0.out_of_line(|| {
            // Dividing by the size keeps the squares of the cross products within the range of a float.
            let shrink = self.size.recip_or_zero();
            let (x, y, z) = (self.axes[0] * shrink, self.axes[1] * shrink, self.axes[2] * shrink);
            let image = y.cross(z) * normal.x + z.cross(x) * normal.y + x.cross(y) * normal.z;
            self.with_length_of(image * self.hand, normal)
        })
    }

    /// If a scale of zero has left no `image`, `original` is only turned.
    fn with_length_of(&self, image: Float3<L>, original: Float3<L>) -> Float3<L> {
        let squared = image.length_squared();
        let turned = self.rotation * Float3 { x: original.x * self.hand, ..original };
        squared.gt(squared.literal(1e-30)).select(image * (original.length_squared() / squared).sqrt(), turned)
    }

    /// A mirror reverses the sense of a rotation, so it negates the other two components of an axis.
    fn mirror_axis(&self, axis: Float3<L>) -> Float3<L> {
        Float3::new(axis.x, axis.y * self.hand, axis.z * self.hand)
    }

    fn orientation(&self, orientation: FloatQuat<L>) -> FloatQuat<L> {
        self.rotation * FloatQuat(self.mirror_axis(orientation.0.truncate()).extend(orientation.0.w))
    }

    /// The sprite's x is multiplied by the first value, and it is then turned so that its y is along the next two.
    ///
    /// A sprite faces the camera, so it turns only with a map that keeps the xy plane, as in a 2D game.
    fn sprite_flip_and_up(&self) -> (Float<L>, Float<L>, Float<L>) {
        let Float4 { x, y, z, w } = self.rotation.0;
        let number = |value| x.literal(value);
        let shows_back = (z * z + w * w).lt(number(PLANAR_TOLERANCE));
        let is_planar = shows_back | (x * x + y * y).lt(number(PLANAR_TOLERANCE));
        let up_x = is_planar.select((x * y - z * w) * number(2.0), number(0.0));
        let up_y = is_planar.select(number(1.0) - (x * x + z * z) * number(2.0), number(1.0));
        (shows_back.select(-self.hand, self.hand), up_x, up_y)
    }

    /// The factors for a `Scale`, which hold the mirror that no rotation can.
    fn scale_signs(&self, turned_by: PoseAction) -> Float3<L> {
        let one = self.hand.literal(1.0);
        if turned_by.is(PoseAction::Orientation) {
            return Float3::new(self.hand, one, one);
        }
        let (flip, _, up_y) = self.sprite_flip_and_up();
        if turned_by.is(PoseAction::Angle) {
            return Float3::new(flip, one, one);
        }
        // With no angle to hold a half turn, a sprite is turned over by flipping its y instead.
        let upside_down = up_y.lt(one.literal(0.0));
        Float3::new(upside_down.select(one, flip), upside_down.select(flip, one), one)
    }
}

/// A transform of the parts of one layout, and the kind of part that holds that layout's rotation.
struct LayoutTransform<'a, L: Lanes>(&'a Transform<L>, PoseAction);

#[inline_lanes]
impl<L: Lanes> PartMap<L> for LayoutTransform<'_, L> {
    fn map<T: Posed>(&self, words: [Uint<L>; 4]) -> [Uint<L>; 4] {
        self.0.map::<T>(words, self.1)
    }
}

#[inline_lanes]
impl<L: Lanes> Transform<L> {
    fn map<T: Posed>(&self, words: [Uint<L>; 4], turned_by: PoseAction) -> [Uint<L>; 4] {
        let float = Float::from_words(words);
        let vector = Float3::from_words(words);
        // Each is tested as a constant, so that only one case is compiled for a part.
        if const { T::ACTION.is(PoseAction::Vector) } {
            self.vector(vector).to_words()
        } else if const { T::ACTION.is(PoseAction::Direction) } {
            self.with_length_of(self.vector(vector), vector).to_words()
        } else if const { T::ACTION.is(PoseAction::Normal) } {
            self.normal(vector).to_words()
        } else if const { T::ACTION.is(PoseAction::Axis) } {
            (self.rotation * self.mirror_axis(vector)).to_words()
        } else if const { T::ACTION.is(PoseAction::Orientation) } {
            self.orientation(FloatQuat::from_words(words)).to_words()
        } else if const { T::ACTION.is(PoseAction::Angle) } {
            let (flip, up_x, up_y) = self.sprite_flip_and_up();
            (float * flip - up_x.atan2(up_y)).to_words()
        } else if const { T::ACTION.is(PoseAction::Spin) } {
            (float * self.sprite_flip_and_up().0).to_words()
        } else if const { T::ACTION.is(PoseAction::Size) } {
            (float * self.size).to_words()
        } else if const { T::ACTION.is(PoseAction::Scale) } {
            (vector * self.scale_signs(turned_by)).to_words()
        } else {
            words
        }
    }
}

#[inline_lanes]
impl<P: Particle, L: Lanes> Batch<P, L> {
    /// Rotates, scales and mirrors every part except the points.
    pub(super) fn transform(&mut self, transform: &Transform<L>) {
        let turned_by = match self.parts.column_map() {
            Some(map) => map.turned_by,
            None => const { table::<P>().turned_by() },
        };
        self.parts.map_posed(&LayoutTransform(transform, turned_by));
    }
}

/// Reads the field `$field` of a `#[repr(C)]` record of 32-bit words, given a function from word index to lanes.
macro_rules! field {
    ($word:ident, $record:ty, $($field:ident).+) => {{
        let first = std::mem::offset_of!($record, $($field).+) / 4;
        let last = size_of::<$record>() / 4 - 1;
        let words = [$word(first), $word(last.min(first + 1)), $word(last.min(first + 2)), $word(last.min(first + 3))];
        $crate::lanes::Wide::from_words(words)
    }};
}
pub(super) use field;
