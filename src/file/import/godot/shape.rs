//! Where particles are born.

use super::emitter::Emitter;
use super::points;
use super::project::Project;
use crate::file::error::Result;
use crate::file::import::number::{Uniform, number, numbers, vector};
use crate::file::import::system::System;
use crate::piece::Data;
use glam::Vec3;

/// Returns whether the shape's normal turns the velocity.
pub fn translate(emitter: &Emitter, system: &mut System, project: &mut Project<'_, '_>) -> Result<bool> {
    let process = &emitter.process;
    let is_cpu_2d = emitter.is_flat && !emitter.is_gpu;
    let radius = process.number("emission_sphere_radius", 1.0)?.abs();
    // The shape is made with y up.
    let flip = Vec3::new(1.0, emitter.y, 1.0);
    let mut has_normal = false;
    let mut has_depth = true;
    match process.mode("emission_shape")? {
        0 => has_depth = false,
        1 => {
            let flat = Data::call("ellipse", [("radii", numbers([0.0; 2]))]);
            system.birth.push(if is_cpu_2d { flat } else { Data::wrapped("point", [0.0; 2]) });
            system.add_birth("displace", Uniform::new(0.0, radius));
            has_depth = !is_cpu_2d;
        }
        2 => system.birth.push(Data::call("sphere", [("radius", number(radius)), ("surface", true.into())])),
        3 => {
            let extents =
                process.vector(if is_cpu_2d { "emission_rect_extents" } else { "emission_box_extents" }, Vec3::ONE)?;
            system.birth.push(Data::call("box", [("size", vector((2.0 * extents * emitter.flip()).abs()))]));
            has_depth = !emitter.is_flat;
        }
        mode @ (4 | 5) => has_normal = points::translate(emitter, mode == 5, system, project)?,
        6 => system.birth.push(ring(emitter, flip, project)?),
        other => project
            .context
            .warn(&process.key_of("emission_shape"), format_args!("{other} is unknown, so a point is used")),
    }
    // Godot keeps the settings of the shapes that are not in use.
    process.skip("emission_ring emission_box emission_rect emission_point emission_normal");

    let flatten = Vec3::new(1.0, 1.0, if emitter.is_flat || emitter.is_planar()? { 0.0 } else { 1.0 });
    let scale = process.vector("emission_shape_scale", Vec3::ONE)? * emitter.pose.scale;
    let scale = if has_depth { scale * flatten } else { scale };
    let offset = process.vector("emission_shape_offset", Vec3::ZERO)? * flip * emitter.pose.scale * flatten;
    if scale != Vec3::ONE || offset != Vec3::ZERO {
        system.birth.push(Data::call("reshape", [("scale", numbers(scale)), ("offset", vector(offset))]));
    }
    Ok(has_normal)
}

fn ring(emitter: &Emitter, flip: Vec3, project: &mut Project<'_, '_>) -> Result<Data> {
    let process = &emitter.process;
    if process.number("emission_ring_cone_angle", 90.0)? != 90.0 {
        project
            .context
            .warn(&process.key_of("emission_ring_cone_angle"), "the ring is a straight tube, and not a cone");
    }
    let outer = process.number("emission_ring_radius", 1.0)?.abs();
    let radii = Uniform::new(process.number("emission_ring_inner_radius", 0.0)?.abs(), outer);
    let axis = process.vector("emission_ring_axis", Vec3::Z)?.try_normalize().unwrap_or(Vec3::Z);
    let fields = [
        ("facing", numbers(axis * flip)),
        ("radius", number(radii.max)),
        ("inner_radius", number(radii.min)),
        ("height", number(process.number("emission_ring_height", 1.0)?.abs())),
    ];
    Ok(Data::call("cylinder", fields))
}
