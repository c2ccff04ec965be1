//! Textures: image files, parts of them, and gradients.

use super::curves::Gradient;
use super::project::{ELSEWHERE, Project, Resource, is_text};
use super::properties::Properties;
use crate::file::error::{FileError, Result};
use crate::file::import::images::Image;
use crate::file::import::key::Key;
use crate::file::limits::IMAGE_SIDE;
use glam::{UVec2, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage, imageops};
use std::rc::Rc;

const IMAGE_ENDINGS: [&str; 6] = [".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff"];

/// The image that a key names, or a white texel if it is missing. `None` means a soft dot, and has had a warning.
pub fn find(owner: &Properties, name: &str, project: &mut Project<'_, '_>) -> Result<Option<Rc<Image>>> {
    match project.follow(owner, name)? {
        None => white(project).map(Some),
        Some(Resource::File { path, key }) => file(&path, &key, project),
        Some(Resource::Text(resource)) => {
            let id = (resource.file.name.clone(), resource.index);
            if !project.drawn.contains_key(&id) {
                let Some(image) = generate(&resource, project)? else { return project.context.images.fallback() };
                project.drawn.insert(id.clone(), image);
            }
            Ok(Some(project.drawn[&id].clone()))
        }
    }
}

pub fn white(project: &mut Project<'_, '_>) -> Result<Rc<Image>> {
    project.context.images.draw("white.png", UVec2::ONE, || RgbaImage::from_pixel(1, 1, Rgba([255; 4])))
}

/// A white disc with a sharp edge.
pub fn disc(project: &mut Project<'_, '_>) -> Result<Rc<Image>> {
    let texel = |x, y| {
        let inside = 32.0 - Vec2::new(x as f32, y as f32).distance(Vec2::splat(31.5));
        Rgba([255, 255, 255, (inside * 255.0) as u8])
    };
    project.context.images.draw("disc.png", UVec2::splat(64), || RgbaImage::from_fn(64, 64, texel))
}

fn file(path: &str, key: &Key, project: &mut Project<'_, '_>) -> Result<Option<Rc<Image>>> {
    let is_image = IMAGE_ENDINGS.iter().any(|ending| path.to_lowercase().ends_with(ending));
    for place in if is_image { project.places(path)? } else { Vec::new() } {
        if let Some(image) = project.context.images.find(&place).map_err(|error| key.locate(error))? {
            return Ok(Some(image));
        }
    }
    let fallback = project.context.images.fallback()?;
    if fallback.is_none() {
        let cause = match is_image || is_text(path) {
            true => project.context.images.not_found(path, "a soft dot is used") + ELSEWHERE,
            false => format!("{path:?} is not a PNG, JPEG, WebP or TIFF image, so a soft dot is used"),
        };
        project.context.warn(key, cause);
    }
    Ok(fallback)
}

fn generate(texture: &Properties, project: &mut Project<'_, '_>) -> Result<Option<Rc<Image>>> {
    let image = match texture.class() {
        "GradientTexture1D" => Some(gradient(texture, [256.0, 1.0], project)?),
        "GradientTexture2D" => Some(gradient(texture, [64.0, 64.0], project)?),
        "AtlasTexture" => return region(texture, project),
        _ => None,
    };
    if image.is_none() {
        project.pass_over(texture, "a soft dot is used");
    }
    Ok(image)
}

fn region(texture: &Properties, project: &mut Project<'_, '_>) -> Result<Option<Rc<Image>>> {
    let [left, top, width, height] = texture.array("region")?.unwrap_or_default().map(|side| side as u32);
    let Some(Resource::File { path, key }) = project.follow(texture, "atlas")? else {
        project.context.warn(&texture.key_of("atlas"), "it is not an image file, so a soft dot is used");
        return Ok(None);
    };
    let Some(atlas) = file(&path, &key, project)? else { return Ok(None) };
    let part = imageops::crop_imm(&atlas.picture.pixels, left, top, width, height);
    let size = UVec2::from(image::GenericImageView::dimensions(&*part));
    // An empty region means the whole image.
    if size.min_element() == 0 {
        return Ok(Some(atlas));
    }
    project.context.images.draw("region.png", size, || part.to_image()).map(Some)
}

fn gradient(texture: &Properties, default_size: [f32; 2], project: &mut Project<'_, '_>) -> Result<Rc<Image>> {
    let size = Vec2::new(texture.number("width", default_size[0])?, texture.number("height", default_size[1])?);
    let size = size.as_uvec2().max(UVec2::ONE);
    let at_texture = |error: FileError| texture.key.locate(error);
    IMAGE_SIDE.check(size.max_element() as usize).map_err(at_texture)?;
    let from = texture.vector("fill_from", Vec3::ZERO)?.truncate();
    let span = texture.vector("fill_to", Vec3::X)?.truncate() - from;
    let (fill, repeat) = (texture.mode("fill")?, texture.mode("repeat")?);
    if fill > 2 {
        project.context.warn(&texture.key_of("fill"), "this fill is not played, so a linear one is used");
    }
    let colors = Gradient::of(texture, "gradient", project)?;
    let texel = |x, y| {
        let offset = UVec2::new(x, y).as_vec2() / (size - 1).max(UVec2::ONE).as_vec2() - from;
        let place = match fill {
            _ if span == Vec2::ZERO => 0.0,
            1 => offset.length() / span.length(),
            2 => offset.abs().max_element() / span.abs().max_element(),
            _ => offset.dot(span) / span.length_squared(),
        };
        let place = match repeat {
            1 => place.rem_euclid(1.0),
            2 => 1.0 - (place.rem_euclid(2.0) - 1.0).abs(),
            _ => place.clamp(0.0, 1.0),
        };
        let color = colors.as_ref().map_or(Vec4::ONE, |colors| colors.at(place));
        Rgba(color.to_array().map(|channel| (channel * 255.0).round() as u8))
    };
    project.context.images.draw("gradient.png", size, || RgbaImage::from_fn(size.x, size.y, texel)).map_err(at_texture)
}
