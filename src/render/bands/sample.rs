//! One recorded point of a trail.

use crate::render::instances::format::{Attribute, Format, to_floats};
use crate::render::material::style::Style;
use glam::{Vec3, Vec4};

/// The words of a packed instance without its tangent. It may end after its colour.
pub(super) type Sample = [u32];

pub(super) const MAX_WORDS: usize = 4 * Format::MAX_ATTRIBUTES;
pub(super) const COLOR_WORD: usize = 4 * Format::APPEARANCE;
/// A position, a size and a colour, which is all that most samples have.
const USUAL_WORDS: usize = Format::TRIMMED_BYTES / size_of::<u32>();

pub(super) fn format(style: &Style) -> Format {
    Format { motion: false, ..style.format() }
}

pub(super) fn words(style: &Style) -> usize {
    style.stride_of(format(style)) / size_of::<u32>()
}

#[inline(always)]
pub(super) fn position_and_size(sample: &Sample) -> Vec4 {
    to_floats(*sample.first_chunk().expect("a sample has a position"))
}

pub(super) fn position(sample: &Sample) -> Vec3 {
    position_and_size(sample).truncate()
}

pub(super) fn set_position(sample: &mut Sample, position: Vec3) {
    position.write_to_slice(bytemuck::cast_slice_mut(sample));
}

pub(super) fn shift_origin(sample: &mut Sample, origin: Vec3) {
    set_position(sample, position(sample) - origin);
}

#[inline(always)]
pub(super) fn copy(to: &mut Sample, sample: &Sample) {
    // With a constant length, the copy needs no call to `memcpy`.
    match <&[u32; USUAL_WORDS]>::try_from(sample) {
        Ok(usual) => to.copy_from_slice(usual),
        Err(_) => to.copy_from_slice(sample),
    }
}

/// Gives `to` everything of `sample` except its position.
pub(super) fn copy_look(to: &mut Sample, sample: &Sample) {
    let kept = position(to);
    copy(to, sample);
    set_position(to, kept);
}

/// Fills a point of a band, except for its tangent.
#[inline(always)]
pub(super) fn write_point(sample: &Sample, point: &mut [Attribute]) {
    let (position, rest) = sample.split_first_chunk().expect("a sample has a position");
    point[Format::POSITION] = *position;
    point[Format::APPEARANCE] = match *rest {
        [color] => [color, 0, 0, 0],
        [low, high] => [low, high, 0, 0],
        _ => {
            let (appearance, parts) = rest.split_first_chunk().expect("a sample is trimmed or whole");
            point[Format::MOTION + 1..].as_flattened_mut().copy_from_slice(parts);
            *appearance
        }
    };
}
