//! Images, size, colour and blending.

use super::emitter::{Animation, Art, Emitter};
use super::list::{Ease, List};
use crate::file::error::Result;
use crate::file::import::context::Context;
use crate::file::import::images::{Image, file_name};
use crate::file::import::key::Key;
use crate::file::import::number::{Uniform, number, numbers};
use crate::file::import::system::System;
use crate::piece::Data;
use glam::{Vec2, Vec4};
use std::rc::Rc;

/// The width of the dot in PixiJS's editor, in pixels.
const DOT_SIZE: f32 = 44.0;

const BLEND_MODES: [(&str, [&str; 2]); 4] = [
    ("normal", ["one", "one_minus_src_alpha"]),
    ("add", ["one", "one"]),
    ("multiply", ["dst_color", "one_minus_src_alpha"]),
    ("screen", ["one", "one_minus_src_color"]),
];

pub fn translate(emitter: &Emitter, ease: &Ease, system: &mut System, context: &mut Context<'_>) -> Result<()> {
    let (frames, key) = match &emitter.art {
        Some(art) => (named_images(art, context)?, art.key.clone()),
        None => (unnamed_image(context)?, Key::default()),
    };
    let mut pixels = Vec2::splat(DOT_SIZE);
    if !frames.is_empty() {
        pixels = context.images.show(&frames, &mut system.material).map_err(|error| key.locate(error))?;
    }
    if let Some(art) = emitter.art.as_ref().filter(|_| frames.len() > 1) {
        animate(art, frames.len() as u32, system);
    }
    size(emitter, pixels, ease, system, context);
    color(emitter, ease, system, context);

    let mut factors = BLEND_MODES[0].1;
    if let Some((key, name)) = emitter.blend.as_ref().filter(|(_, name)| !name.is_empty()) {
        match BLEND_MODES.iter().find(|mode| mode.0.eq_ignore_ascii_case(name)) {
            Some(mode) => factors = mode.1,
            None => context.warn(key, format_args!("the blend mode `{name}` is not played, so `normal` is used")),
        }
    }
    system.blend_encoded(factors, true, true);
    Ok(())
}

fn named_images(art: &Art, context: &mut Context<'_>) -> Result<Vec<Rc<Image>>> {
    let mut found = Vec::new();
    let mut missing = Vec::new();
    for (key, path) in &art.frames {
        // The path is from a web page that may be anywhere, or it is the name of a picture in an atlas.
        let name = file_name(path).unwrap_or_default();
        let guesses =
            [path.clone(), name.into()].into_iter().chain((!name.contains('.')).then(|| format!("{name}.png")));
        match guesses.map(|guess| context.images.find(&guess)).find_map(Result::transpose) {
            Some(image) => found.push(image.map_err(|error| key.locate(error))?),
            None => missing.push((key.clone(), path.clone())),
        }
    }
    context.replace_missing(&art.key, found, missing)
}

fn unnamed_image(context: &mut Context<'_>) -> Result<Vec<Rc<Image>>> {
    let name = format!("{}.png", context.name.file_stem().unwrap_or_default().to_string_lossy());
    let image = context.images.fallback()?.map_or_else(|| context.images.find(&name), |image| Ok(Some(image)))?;
    if image.is_none() {
        let cause = context.images.not_found(&name, "a soft dot is used");
        context.warn(&Key::default(), format_args!("this form of emitter names no image, and {cause}"));
    }
    Ok(Vec::from_iter(image))
}

fn animate(art: &Art, frames: u32, system: &mut System) {
    match art.animation {
        None => system.add_birth("frame", Uniform::new(0.0, frames as f32)),
        Some(Animation::OverLife) => system.play_frames_once(frames),
        Some(Animation::AtRate { rate, loops }) => {
            let fields = [("frames", frames.into()), ("rate", number(rate)), ("looping", loops.into())];
            system.update.push(Data::call("flipbook", fields));
        }
    }
}

fn size(emitter: &Emitter, pixels: Vec2, ease: &Ease, system: &mut System, context: &mut Context<'_>) {
    match &emitter.scale {
        None => system.add_birth("size", pixels.x),
        Some(scale) if !scale.list.changes() => {
            system.add_birth("size", scale.factor * (scale.list.first().x * pixels.x))
        }
        Some(scale) => {
            let curve = context.curve(&scale.list.key, scale.list.keys.places(), |spent| scale.list.at(spent, ease).x);
            system.add_birth("size", scale.factor * pixels.x);
            system.add_update("size_factor_over_life", curve);
        }
    }
    if pixels.x != pixels.y {
        system.add_birth("scale", numbers(pixels / pixels.x));
    }
}

fn color(Emitter { alpha, color, .. }: &Emitter, ease: &Ease, system: &mut System, context: &mut Context<'_>) {
    let Some(either) = alpha.as_ref().or(color.as_ref()) else { return };
    let at = |list: &Option<List>, spent| list.as_ref().map_or(Vec4::ONE, |list| list.at(spent, ease));
    let value = |spent| at(color, spent).with_w(at(alpha, spent).x).clamp(Vec4::ZERO, Vec4::ONE);
    let corners = alpha.iter().chain(color).flat_map(|list| list.keys.places());
    let curve = context.curve_of::<4>(&either.key, corners, value);
    system.add_update("color_factor_over_life", curve);
}
