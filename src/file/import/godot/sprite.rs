//! The size, the angle and the frame of a particle's sprite.

use super::curves::{Curve, factor};
use super::emitter::Emitter;
use super::parameter::{Parameter, range};
use super::project::Project;
use super::properties::Properties;
use crate::file::error::Result;
use crate::file::import::number::{Uniform, number, numbers};
use crate::file::import::system::System;
use crate::piece::Data;
use glam::{Vec3, Vec4};

/// `sides` are those of a particle with a scale of 1.
pub fn size(emitter: &Emitter, sides: Vec3, system: &mut System, project: &mut Project<'_, '_>) -> Result<()> {
    let process = &emitter.process;
    let name = if emitter.is_gpu { "scale" } else { "scale_amount" };
    let curves = match project.resource(process, &format!("{name}_curve"))? {
        _ if process.flag("split_scale")? => Curve::three(process, "scale_curve", project)?,
        Some(resource) => Curve::axes(resource, project)?,
        None => [None, None, None],
    };
    process.skip("scale_curve_");
    set_size(sides * emitter.particle_scale(), range(process, name, 1.0)?, system);

    let Some(first) = curves.iter().flatten().next() else { return Ok(()) };
    let corners = curves.iter().flatten().flat_map(Curve::places);
    if curves.iter().all(|curve| curve.as_ref().is_some_and(|curve| curve.key.path == first.key.path)) {
        let curve = project.context.curve(&first.key, corners, |spent| first.at(spent).max(0.0));
        system.add_update("size_factor_over_life", curve);
    } else {
        let factors =
            |spent| Vec3::from(curves.each_ref().map(|curve| factor(curve, spent))).extend(0.0).max(Vec4::ZERO);
        system.add_update("scale_factor_over_life", project.context.curve_of::<3>(&first.key, corners, factors));
    }
    Ok(())
}

pub fn set_size(sides: Vec3, factor: Uniform, system: &mut System) {
    let width = sides.x.abs().max(1e-6);
    system.add_birth("size", factor * width);
    if !(sides / width).abs_diff_eq(Vec3::ONE, 1e-6) {
        system.add_birth("scale", numbers(sides / width));
    }
}

/// Godot's angles run from +y towards +x. `unturn` is the part of the emitter's own turn that a sprite must not get.
pub fn rotation(emitter: &Emitter, unturn: f32, system: &mut System, project: &mut Project<'_, '_>) -> Result<()> {
    let sense = -emitter.y * emitter.particle_scale().x.signum();
    let angle = Parameter::read(&emitter.process, "angle", sense, project)?;
    let spin = Parameter::read(&emitter.process, "angular_velocity", sense, project)?;
    let context = &mut *project.context;
    let start = Uniform::constant(-unturn);
    if let Some(curve) = angle.curve.as_ref().filter(|_| !angle.is_zero()) {
        if spin.is_zero() {
            system.add_birth("rotation", start);
            system.add_birth("relative_end_rotation", angle.range);
            system
                .add_update("ease_rotation_to_end", context.curve(&curve.key, curve.places(), |spent| curve.at(spent)));
            return Ok(());
        }
        context.warn(&curve.key, "with an angular velocity, only the start of this curve is used");
    }
    let start = start + angle.range * factor(&angle.curve, 0.0);
    if !start.is_zero() {
        system.add_birth("rotation", start);
    }
    match &spin.curve {
        _ if spin.is_zero() => {}
        // Godot multiplies the age by the present speed, and does not add up the steps.
        Some(curve) => {
            system.add_birth("relative_end_rotation", spin.range * emitter.lifetime);
            let turned = context.curve(&curve.key, curve.places(), |spent| spent * curve.at(spent));
            system.add_update("ease_rotation_to_end", turned);
        }
        None => {
            system.add_birth("spin", spin.range * emitter.pace);
            system.update.push(Data::name("spin"));
        }
    }
    Ok(())
}

/// The columns and the rows of a material's sheet.
pub fn grid(material: &Properties) -> Result<[f32; 2]> {
    let count = |name| material.number(name, 1.0).map(|count| count.trunc().max(1.0));
    Ok([count("particles_anim_h_frames")?, count("particles_anim_v_frames")?])
}

pub fn animation(
    emitter: &Emitter,
    material: &Properties,
    system: &mut System,
    project: &mut Project<'_, '_>,
) -> Result<()> {
    let [columns, rows] = grid(material)?;
    let loops = material.flag("particles_anim_loop")?;
    let frames = columns * rows;
    if frames == 1.0 {
        return Ok(());
    }
    system.material.push(("sheet", Data::record([("columns", columns.into()), ("rows", rows.into())])));
    let offset = Parameter::read(&emitter.process, "anim_offset", frames, project)?;
    let speed = Parameter::read(&emitter.process, "anim_speed", frames, project)?;
    let context = &mut *project.context;
    let key = emitter.process.key_of("anim_speed_max");
    let played = |spent: f32| spent * factor(&speed.curve, spent);
    // The frame after the last would be the first again.
    let limit = |frame: f32| if loops { frame } else { frame.clamp(0.0, frames - 1e-3) };

    if offset.range.is_constant() && speed.range.is_constant() {
        let start = |spent| match &offset.curve {
            Some(curve) if emitter.is_gpu => offset.range.min + frames * curve.at(spent),
            curve => offset.range.min * factor(curve, spent),
        };
        let frame = |spent| limit(start(spent) + speed.range.min * played(spent));
        system.add_update("frame_over_life", context.curve(&key, [].into_iter(), frame));
        return Ok(());
    }
    if let Some(curve) = &offset.curve {
        context.warn(&curve.key, "with a random offset or speed, this curve is ignored");
    }
    system.add_birth("frame", offset.range.map(limit));
    if !speed.is_zero() {
        if !loops && (offset.range + speed.range * played(1.0)).max > frames {
            context.warn(&key, "with a random offset or speed, the frames start again and do not stop at the last");
        }
        system.add_birth("relative_end_frame", speed.range);
        system.add_update("ease_frame_to_end", context.curve(&key, [].into_iter(), played));
    }
    Ok(())
}

/// Points the sprite's +y along the velocity. `front` is the angle of that in the picture, in degrees.
pub fn follow_velocity(emitter: &Emitter, front: f32, system: &mut System) {
    // Godot then ignores them too.
    emitter.process.skip("angle_ angular_velocity_");
    system.add_update("follow_velocity", number(front));
}
