//! Leaving out what the camera cannot see.

use super::format::{Format, to_floats};
use super::source::CpuSource;
use crate::render::frustum::Frustum;
use crate::render::material::style::Style;
use crate::sim::bounds::{Bounds, CentreBounds};
use glam::Vec3;

/// Whether any particle of a system may be in view, allowing for the size and stretch of its material.
pub(crate) fn is_system_visible(frustum: &Frustum, particles: &dyn CpuSource, style: &Style) -> bool {
    let CentreBounds { centres: Bounds { min, max }, side } = particles.extent();
    let is_visible = |speed| {
        let radius = style.bounding_radius(side, speed);
        frustum.intersects_box(min - radius, max + radius)
    };
    // The velocities are scanned only if the system is stretched, and is out of view without the stretch.
    let max_speed =
        |first: usize| Vec3::from([0, 1, 2].map(|axis| max_magnitude(particles.column(first + axis)))).length();
    let velocity_column = style.columns.vel.filter(|_| style.stretch() > 0.0);
    min.cmple(max).all() && (is_visible(0.0) || velocity_column.is_some_and(|first| is_visible(max_speed(first))))
}

pub(crate) fn is_instance_visible(frustum: &Frustum, instance: &[u8], style: &Style, format: Format) -> bool {
    let attribute = |index: usize| to_floats(bytemuck::cast(instance.as_chunks::<16>().0[index]));
    let speed = if format.motion { attribute(Format::MOTION).truncate().length() } else { 0.0 };
    let scale = if format.scale { attribute(format.scale_index()).truncate().abs().max_element() } else { 1.0 };
    let position = attribute(Format::POSITION);
    frustum.intersects_sphere(position.truncate(), style.bounding_radius(position.w.abs() * scale, speed))
}

/// The largest finite magnitude in a column of floats.
/// The bits of a magnitude have the same order as integers, and comparing integers vectorises.
fn max_magnitude(column: &[u32]) -> f32 {
    let infinity = f32::INFINITY.to_bits().cast_signed();
    let magnitudes = column.iter().map(|bits| bits.cast_signed() & i32::MAX);
    f32::from_bits(magnitudes.map(|bits| if bits < infinity { bits } else { 0 }).fold(0, i32::max).cast_unsigned())
}
