//! Leaving out what the camera cannot see.

use super::format::{Block, Format, floats};
use super::source::CpuSource;
use crate::render::frustum::Frustum;
use crate::render::material::style::Style;
use crate::sim::bounds::{Bounds, Extent};
use glam::Vec3;

/// Whether any of a system may be in view, at the size and stretch that its material gives it.
pub(crate) fn sees_system(frustum: &Frustum, particles: &dyn CpuSource, style: &Style) -> bool {
    let Extent { centres: Bounds { min, max }, side } = particles.extent();
    let sees = |speed| {
        let reach = style.reach(side, speed);
        frustum.sees_box(min - reach, max + reach)
    };
    // Only a stretched system that is out of view pays for a pass over its velocities.
    let top_speed = |first: usize| Vec3::from([0, 1, 2].map(|axis| largest(particles.column(first + axis)))).length();
    let stretched_by = style.columns.vel.filter(|_| style.stretch() > 0.0);
    min.cmple(max).all() && (sees(0.0) || stretched_by.is_some_and(|first| sees(top_speed(first))))
}

pub(crate) fn sees_instance(frustum: &Frustum, instance: &[Block], style: &Style, format: Format) -> bool {
    let speed = if format.motion { floats(instance[Format::MOTION]).truncate().length() } else { 0.0 };
    frustum.sees_sphere(floats(instance[Format::PLACE]).truncate(), style.reach(width(instance, format), speed))
}

/// An instance's size times its largest scale.
pub(crate) fn width(instance: &[Block], format: Format) -> f32 {
    let scale = if format.scale { floats(instance[format.scale_block()]).truncate().abs().max_element() } else { 1.0 };
    floats(instance[Format::PLACE]).w.abs() * scale
}

/// The largest finite magnitude in a column of floats. Their bits order as integers do, which vectorises.
fn largest(column: &[u32]) -> f32 {
    let infinity = f32::INFINITY.to_bits().cast_signed();
    let magnitudes = column.iter().map(|bits| bits.cast_signed() & i32::MAX);
    f32::from_bits(magnitudes.map(|bits| if bits < infinity { bits } else { 0 }).fold(0, i32::max).cast_unsigned())
}
