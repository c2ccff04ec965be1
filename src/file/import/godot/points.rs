//! Births at listed points. A CPU node has them in an array, and a process material in the texels of an image.

use super::emitter::Emitter;
use super::project::Project;
use super::properties::numbers;
use super::text::{call, entry, unquoted};
use crate::file::error::Result;
use crate::file::import::number::vector;
use crate::file::import::system::System;
use crate::piece::Data;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::Vec3;

/// More would soon make a document too large to save.
const MAX_POINTS: usize = 2048;

/// Returns whether the points have normals.
pub fn translate(
    emitter: &Emitter,
    is_directed: bool,
    system: &mut System,
    project: &mut Project<'_, '_>,
) -> Result<bool> {
    let process = &emitter.process;
    let names = if emitter.is_gpu {
        ["emission_point_texture", "emission_normal_texture"]
    } else {
        ["emission_points", "emission_normals"]
    };
    let key = process.key_of(names[0]);
    let points = read(emitter, names[0], project)?;
    let normals = if is_directed { read(emitter, names[1], project)? } else { Vec::new() };
    let count = points.len().min(process.number("emission_point_count", f32::MAX)? as usize);
    if count == 0 {
        project.context.warn(&key, "there are no points, so particles are born at the origin");
        return Ok(false);
    }
    let kept = count.min(MAX_POINTS);
    if kept < count {
        project.context.warn(&key, format_args!("only {kept} of its {count} points are used"));
    }
    let list =
        |all: &[Vec3]| Data::List((0..kept).map(|index| vector(all[index * count / kept] * emitter.flip())).collect());
    let has_normals = normals.len() >= count;
    let fields = [("vertices", list(&points))].into_iter().chain(has_normals.then(|| ("normals", list(&normals))));
    system.birth.push(Data::call("mesh", fields));
    Ok(has_normals)
}

fn read(emitter: &Emitter, name: &str, project: &mut Project<'_, '_>) -> Result<Vec<Vec3>> {
    let process = &emitter.process;
    let (floats, width) = if emitter.is_gpu {
        let Some(texture) = project.resource(process, name)? else { return Ok(Vec::new()) };
        let Some(image) = project.resource(&texture, "image")? else { return Ok(Vec::new()) };
        let unreadable = || image.key_of("data").invalid("expected an image in the format RGFloat or RGBFloat");
        image.text("data").and_then(texels).ok_or_else(unreadable)?
    } else {
        (process.numbers(name)?.unwrap_or_default(), if emitter.is_flat { 2 } else { 3 })
    };
    let point = |floats: &[f32]| Vec3::new(floats[0], floats[1], floats.get(2).copied().unwrap_or(0.0));
    Ok(floats.chunks_exact(width).map(point).collect())
}

/// The floats in an image's dictionary, and how many each texel has.
fn texels(dictionary: &str) -> Option<(Vec<f32>, usize)> {
    let format = unquoted(entry(dictionary, "format")?);
    let width = 2 + ["RGFloat", "RGBFloat", "RGBAFloat"].iter().position(|&known| known == format)?;
    let array = entry(dictionary, "data")?;
    // The later format writes long arrays as base64.
    let bytes = match array.contains('"') {
        true => STANDARD.decode(call(array)?.1).ok()?,
        false => numbers(array).ok()?.into_iter().map(|byte| byte as u8).collect(),
    };
    Some((bytes.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect(), width))
}
