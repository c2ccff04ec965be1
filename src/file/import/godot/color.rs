//! The colour of a particle.

use super::curves::{Curve, Gradient, factor};
use super::emitter::Emitter;
use super::parameter::Parameter;
use super::project::Project;
use crate::file::error::Result;
use crate::file::import::number::numbers;
use crate::file::import::system::System;
use glam::{Mat3, Vec3, Vec4};
use std::f32::consts::TAU;

/// `decode` turns one of Godot's colours into the system's.
pub fn translate(
    emitter: &Emitter,
    decode: fn(Vec4) -> Vec4,
    system: &mut System,
    project: &mut Project<'_, '_>,
) -> Result<()> {
    let process = &emitter.process;
    let base = process.color("color")?;
    let initial = Gradient::of(process, "color_initial_ramp", project)?;
    let ramp = Gradient::of(process, "color_ramp", project)?;
    let alpha = Curve::of(process, "alpha_curve", project)?;
    let glow = Curve::of(process, "emission_curve", project)?;
    let hue = Parameter::read(process, "hue_variation", TAU, project)?;
    let context = &mut *project.context;

    // A 2D node on the CPU turns no hue without a curve.
    let has_hue = !hue.is_zero() && (hue.curve.is_some() || emitter.is_gpu || !emitter.is_flat);
    let hue_key =
        process.key_of(if process.has("hue_variation_max") { "hue_variation_max" } else { "hue_variation_min" });
    let is_grey = |color: Vec4| color.x == color.y && color.y == color.z;
    let ramp_has_hue = ramp.as_ref().is_some_and(|ramp| !ramp.colors.all().iter().all(|key| is_grey(key.1)));
    // A turn of the hue can be drawn at birth only if nothing else varies the hue.
    let draws_hue = has_hue && hue.curve.is_none() && initial.is_none() && !ramp_has_hue;
    if has_hue && !draws_hue && !hue.range.is_constant() {
        context.warn(&hue_key, "with a ramp or a curve, every particle has the mean of this");
    }

    let turn = |spent| if has_hue && !draws_hue { hue.range.mean() * factor(&hue.curve, spent) } else { 0.0 };
    let over_life = |spent| {
        let color = ramp.as_ref().map_or(Vec4::ONE, |ramp| ramp.at(spent));
        let strength = 1.0 + glow.as_ref().map_or(0.0, |glow| glow.at(spent));
        let color = color * Vec3::splat(strength).extend(factor(&alpha, spent));
        decode(turn_hue(if draws_hue { color } else { color * base }, turn(spent)))
    };
    let curves = || [&alpha, &glow, &hue.curve].into_iter().flatten();
    let changing = ramp.iter().map(|ramp| &ramp.key).chain(curves().map(|curve| &curve.key)).next();
    if draws_hue {
        let colors = |draw| decode(turn_hue(base, hue.range.at(draw)));
        system.add_birth("pick_color", context.curve_of::<4>(&hue_key, [].into_iter(), colors));
    } else if let Some(initial) = &initial {
        let steady = if changing.is_some() { Vec4::ONE } else { over_life(0.0) };
        let colors = |draw| decode(initial.at(draw)) * steady;
        system.add_birth("pick_color", context.curve_of::<4>(&initial.key, initial.colors.places(), colors));
    }
    if let Some(key) = changing {
        let corners = ramp.iter().flat_map(|ramp| ramp.colors.places()).chain(curves().flat_map(Curve::places));
        system.add_update("color_factor_over_life", context.curve_of::<4>(key, corners, over_life));
    } else if initial.is_none() && over_life(0.0) != Vec4::ONE {
        system.add_birth("color", numbers(over_life(0.0)));
    }
    Ok(())
}

/// Godot's turn of the hue. It applies the usual matrix transposed, so that it colours greys too.
fn turn_hue(color: Vec4, angle: f32) -> Vec4 {
    if angle == 0.0 {
        return color.max(Vec4::ZERO);
    }
    let luma = Vec3::new(0.299, 0.587, 0.114);
    let grey = Mat3::from_cols(luma, luma, luma);
    let quarter_turn = Mat3::from_cols_array(&[0.168, 0.330, -0.497, -0.328, 0.035, 0.292, 1.250, -1.050, -0.203]);
    let (sin, cos) = libm::sincosf(angle);
    let matrix = grey + (Mat3::IDENTITY - grey) * cos + quarter_turn * sin;
    (matrix * color.truncate()).extend(color.w).max(Vec4::ZERO)
}
