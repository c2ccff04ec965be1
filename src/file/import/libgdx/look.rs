//! Images, size, colour and blending.

use super::emitter::{Emitter, SpriteMode};
use super::scaled::Scaled;
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::images::{Image, file_name};
use crate::file::import::key::Key;
use crate::file::import::number::{Uniform, numbers, varied};
use crate::file::import::system::System;
use crate::file::limits::{FRAMES, IMAGE_SIDE};
use glam::{UVec2, Vec2, Vec4, vec4};
use image::imageops::{FilterType, resize};
use std::rc::Rc;

pub fn translate(emitter: &Emitter<'_>, system: &mut System, context: &mut Context<'_>) -> Result<()> {
    let frames = find_images(emitter, context)?;
    let is_stretched = emitter.scale[1].is_active;
    // What a particle of size 1 covers, as a multiple of its image's width.
    let mut shape = Vec2::ONE;
    if !frames.is_empty() {
        let at_images = |error| emitter.images.key.locate(error);
        let frames = with_one_width(&frames, is_stretched, context).map_err(at_images)?;
        shape = context.images.show(&frames, &mut system.material).map_err(at_images)? / frames[0].size().x as f32;
    }
    if is_stretched {
        stretch(&emitter.scale, system, context);
    } else {
        emitter.scale[0].animate("size", system, context);
        if shape != Vec2::ONE {
            system.add_birth("scale", numbers(shape));
        }
    }
    let count = frames.len() as f32;
    match emitter.sprite_mode {
        SpriteMode::Random if count > 1.0 => system.add_birth("frame", Uniform::new(0.0, count)),
        SpriteMode::Animated if count > 1.0 => system.play_frames_once(count as u32),
        _ => {}
    }
    color(emitter, system, context);

    let source = if emitter.is_premultiplied { "one" } else { "src_alpha" };
    let destination = if emitter.is_additive { "one" } else { "one_minus_src_alpha" };
    // The author premultiplies an image, but the soft dot has straight alpha.
    system.blend_encoded(
        [source, destination],
        emitter.is_premultiplied && frames.is_empty(),
        emitter.is_premultiplied,
    );
    Ok(())
}

fn find_images(emitter: &Emitter<'_>, context: &mut Context<'_>) -> Result<Vec<Rc<Image>>> {
    let section = &emitter.images;
    let used = if emitter.sprite_mode == SpriteMode::Single { section.lines.len().min(1) } else { section.lines.len() };
    FRAMES.check(used).map_err(|error| section.key.locate(error))?;
    let mut frames = Vec::new();
    let mut missing = Vec::new();
    for &(line, path) in &section.lines[..used] {
        let key = Key { line: Some(line), ..section.key.clone() };
        // The folder is ignored, because it refers to the machine on which the effect was made.
        let name = file_name(path).unwrap_or_default();
        match context.images.find(name).map_err(|error| key.locate(error))? {
            Some(image) => frames.push(image),
            None => missing.push((key, name.to_owned())),
        }
    }
    context.replace_missing(&section.key, frames, missing)
}

/// libGDX draws every image at the particle's width, and a stretched one at its height too.
fn with_one_width(frames: &[Rc<Image>], is_stretched: bool, context: &mut Context<'_>) -> Result<Vec<Rc<Image>>> {
    let largest = frames.iter().fold(UVec2::ONE, |largest, frame| largest.max(frame.size()));
    let resized = |frame: &Rc<Image>| {
        let height = (frame.size().y * largest.x).div_ceil(frame.size().x);
        let size = if is_stretched { UVec2::splat(largest.max_element()) } else { UVec2::new(largest.x, height) };
        if frames.len() == 1 || size == frame.size() {
            return Ok(frame.clone());
        }
        IMAGE_SIDE.check(size.y as usize)?;
        context.images.draw(&frame.name, size, || resize(&frame.picture.pixels, size.x, size.y, FilterType::Triangle))
    };
    frames.iter().map(resized).collect()
}

fn stretch(sides: &[Scaled; 2], system: &mut System, context: &mut Context<'_>) {
    let [width, height] = sides;
    if let (Some(width), Some(height)) = (width.as_uniform(), height.as_uniform()) {
        return system.add_birth("scale", varied([width, height]));
    }
    let ends = sides.each_ref().map(|side| {
        if side.is_relative && !side.low.is_constant() {
            context.warn(&side.key, "with a separate height, the high end is drawn apart from the low one");
        }
        if side.is_relative { side.low + side.high } else { side.high }
    });
    let weights = |place| vec4(width.scaling.linear(place), height.scaling.linear(place), 0.0, 0.0);
    let curve = context.curve_of::<2>(&height.key, width.scaling.places().chain(height.scaling.places()), weights);
    system.add_birth("scale", varied([width.low, height.low]));
    system.add_birth("end_scale", varied(ends));
    system.add_update("ease_scale_to_end", curve);
}

fn color(Emitter { tint, opacity, .. }: &Emitter<'_>, system: &mut System, context: &mut Context<'_>) {
    let is_drawn = !(opacity.low.is_constant() && opacity.high.is_constant());
    let color = |place| {
        let alpha = if is_drawn { opacity.scaling.linear(place) } else { opacity.at(place).min };
        tint.linear(place).extend(alpha).clamp(Vec4::ZERO, Vec4::ONE)
    };
    let curve = context.curve_of::<4>(&opacity.key, tint.places().chain(opacity.scaling.places()), color);
    if !is_drawn {
        return system.add_update("color_factor_over_life", curve);
    }
    // From black to white, the weights of red, green and blue are the tint itself.
    let end = |grey, alpha: Uniform| varied([grey, grey, grey, alpha.map(|alpha| alpha.max(0.0))]);
    system.add_birth("color", end(Uniform::ZERO, opacity.low));
    system.add_birth("end_color", end(Uniform::ONE, opacity.high));
    system.add_update("ease_color_to_end", curve);
}
