//! Leaving out what the camera cannot see.

use super::format::{Attribute, Format, to_floats};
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

pub(crate) fn is_instance_visible(frustum: &Frustum, instance: &[Attribute], style: &Style, format: Format) -> bool {
    let speed = if format.motion { to_floats(instance[Format::MOTION]).truncate().length() } else { 0.0 };
    frustum.intersects_sphere(
        to_floats(instance[Format::POSITION]).truncate(),
        style.bounding_radius(scaled_size(instance, format), speed),
    )
}

/// An instance's size times its largest scale.
fn scaled_size(instance: &[Attribute], format: Format) -> f32 {
    let scale =
        if format.scale { to_floats(instance[format.scale_index()]).truncate().abs().max_element() } else { 1.0 };
    to_floats(instance[Format::POSITION]).w.abs() * scale
}

/// The largest finite magnitude in a column of floats.
/// The bits of a magnitude have the same order as integers, and comparing integers vectorises.
fn max_magnitude(column: &[u32]) -> f32 {
    let infinity = f32::INFINITY.to_bits().cast_signed();
    let magnitudes = column.iter().map(|bits| bits.cast_signed() & i32::MAX);
    f32::from_bits(magnitudes.map(|bits| if bits < infinity { bits } else { 0 }).fold(0, i32::max).cast_unsigned())
}
