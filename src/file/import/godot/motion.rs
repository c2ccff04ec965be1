//! The launch and the forces.

use super::curves::Curve;
use super::emitter::Emitter;
use super::parameter::{Parameter, range};
use super::project::Project;
use crate::file::error::Result;
use crate::file::import::number::{Uniform, number, numbers, vector};
use crate::file::import::system::System;
use crate::piece::Data;
use glam::Vec3;

/// `has_normal` says whether the shape's normal turns the velocity.
pub fn launch(emitter: &Emitter, has_normal: bool, system: &mut System, project: &mut Project<'_, '_>) -> Result<()> {
    let process = &emitter.process;
    let is_planar = emitter.is_planar()?;
    let spread = process.number("spread", 45.0)?.abs();
    let pitch = spread * (1.0 - process.number("flatness", 0.0)?.clamp(0.0, 1.0));
    let direction = process.vector("direction", Vec3::X)? * emitter.flip();
    let direction = if is_planar { direction.with_z(0.0) } else { direction };
    let direction = direction.try_normalize().unwrap_or(if is_planar || emitter.is_flat { Vec3::X } else { Vec3::Z });
    let direction = direction * emitter.pose.scale;
    let speed = range(process, "initial_velocity", 0.0)? * (emitter.pace * direction.length());
    let inherited = process.number("inherit_velocity_ratio", 0.0)?;
    if inherited != 0.0 {
        system.add_birth("inherit_velocity", number(inherited));
    }
    if speed.is_zero() {
        return Ok(());
    }

    let mut warn = |key, cause| project.context.warn(&key, cause);
    let sides = emitter.pose.scale.abs();
    if spread > 0.0 && (sides - sides.x).abs().dot(emitter.flip().abs()) > 0.01 * sides.x {
        warn(emitter.node.key_of("scale"), "an uneven scale stretches the direction of the launch, but not its spread");
    }
    if spread > 0.0 && emitter.is_flat && !is_planar {
        warn(
            process.key_of("particle_flag_disable_z"),
            "without it Godot spreads the launch in depth too; here it is flat",
        );
    }
    let heading = libm::atan2f(direction.y, direction.x).to_degrees();
    let headings = Uniform::new(heading - spread, heading + spread);
    match (is_planar || emitter.is_flat, has_normal) {
        (true, false) => system.add_fan(headings, speed),
        (true, true) => {
            system.add_birth("along_normal", speed);
            system.add_birth("deflect", headings * -1.0);
        }
        (false, true) => {
            warn(process.key_of("emission_shape"), "particles leave along their normals, with no direction or spread");
            system.add_birth("along_normal", speed);
        }
        (false, false) => {
            let angles = [("yaw", number(spread)), ("pitch", number(widest_pitch(pitch)))];
            let fields = [("direction", numbers(direction.normalize()))].into_iter().chain(angles);
            system.birth.push(Data::call("square_spray", fields.chain([("speed", speed.into())])));
        }
    }
    Ok(())
}

/// Godot takes the root of the pitch's cosine, which makes a narrow spread a little narrower.
fn widest_pitch(degrees: f32) -> f32 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    if degrees < 90.0 { (libm::atan2f(sin, cos.sqrt()).to_degrees() * 100.0).round() / 100.0 } else { degrees }
}

pub fn forces(emitter: &Emitter, system: &mut System, project: &mut Project<'_, '_>) -> Result<()> {
    let Emitter { process, pace, .. } = emitter;
    let is_planar = emitter.is_planar()? || emitter.is_flat;
    let down = if emitter.is_flat && !emitter.is_gpu { 980.0 } else { -9.8 };
    let gravity = process.vector("gravity", Vec3::Y * down)?;
    let gravity = emitter.to_effect(if is_planar { gravity.with_z(0.0) } else { gravity }) * (pace * pace);
    if gravity != Vec3::ZERO {
        system.add_update("gravity", vector(gravity));
    }

    // Turning y over, or mirroring the node, reverses the sense of a turn.
    let sense = emitter.y * emitter.particle_scale().x.signum();
    let acceleration = pace * pace * emitter.length_unit();
    let mut read = |name, unit| Parameter::read(process, name, unit, project);
    let (thrust, radial) = (read("linear_accel", acceleration)?, read("radial_accel", acceleration)?);
    let tangential = read("tangential_accel", acceleration * if is_planar { sense } else { 1.0 })?;
    let damping = read("damping", acceleration)?;
    let outward = read("radial_velocity", pace * emitter.length_unit())?;
    let orbit = if is_planar { Some(read("orbit_velocity", -360.0 * pace * sense)?) } else { None };

    // In 3D the tangent is outward × gravity, so with no gravity there is none.
    let axis = if is_planar { Some(Vec3::Z) } else { (-gravity).try_normalize() };
    let context = &mut *project.context;
    let mut add = |piece, name, parameter: &Parameter, axis: Option<Vec3>| {
        if !parameter.is_zero() {
            let fields = axis.map(|axis| ("axis", numbers(axis))).into_iter().chain(parameter.fields(name, context));
            system.update.push(Data::call(piece, fields));
        }
    };
    add("thrust", "acceleration", &thrust, None);
    add("swirl", "radial", &radial, None);
    if axis.is_some() {
        add("swirl", "tangential", &tangential, axis);
    }
    if let Some(orbit) = &orbit {
        add("varied_orbit", "speed", orbit, axis);
    }
    add("varied_orbit", "radial", &outward, None);
    if damping.range.max > 0.0 {
        system.update.push(Data::call("damping", damping.fields_above("deceleration", 0.0, context)));
    }
    system.update.push(Data::name("advance"));
    drift(emitter, system, project)
}

/// Godot's directional velocity does nothing without its curves.
fn drift(emitter: &Emitter, system: &mut System, project: &mut Project<'_, '_>) -> Result<()> {
    let speed = range(&emitter.process, "directional_velocity", 1.0)? * emitter.pace;
    let Some(curves) = project.resource(&emitter.process, "directional_velocity_curve")? else { return Ok(()) };
    for (curve, axis) in Curve::axes(curves, project)?.into_iter().zip(Vec3::AXES) {
        let along = emitter.to_effect(axis);
        if curve.is_some() && along != Vec3::ZERO {
            let fields = Parameter { range: speed, curve }.fields("speed", project.context);
            system.update.push(Data::call("drift", [("along", vector(along))].into_iter().chain(fields)));
        }
    }
    Ok(())
}
