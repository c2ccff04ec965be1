//! From the format's materials to the renderer's.

use super::pieces::Full;
use crate::Has;
use crate::file::document::document::System;
use crate::file::document::material::{self as format, Factor};
use crate::file::document::values::ColorSpace;
use crate::file::error::{FileError, Result};
use crate::file::limits::TRAILS;
use crate::file::texture::picture::Picture;
use crate::parts::Pos;
use crate::render::material::style::Form;
use crate::render::{Blend, Film, Material, Order, Stage, Texture, Trails};
use std::collections::BTreeMap;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

type Textures = BTreeMap<String, Texture>;

pub(crate) fn textures(pictures: &BTreeMap<String, Picture>) -> Result<Textures> {
    let texture = |Picture { pixels, .. }: &Picture| Texture::from_rgba(pixels.width(), pixels.height(), pixels);
    pictures.iter().map(|(name, picture)| Ok((name.clone(), texture(picture).map_err(FileError::texture)?))).collect()
}

pub(crate) fn stage(systems: &[System]) -> Stage {
    let encoded = systems.iter().any(|system| system.material.color_space() == ColorSpace::Encoded);
    if encoded {
        Stage { background: [glam::Vec3::ZERO; 2], film: Film::Plain, ..Stage::default() }
    } else {
        Stage::default()
    }
}

/// The trails of each system, if it has any.
pub(crate) fn trails(systems: &[System], textures: &Textures) -> impl Iterator<Item = Option<Trails<Full>>> {
    let limit = TRAILS / systems.iter().filter(|system| system.trail.is_some()).count().max(1);
    systems.iter().map(move |system| {
        let trail = system.trail.as_ref()?;
        Some(Trails::new(trail.seconds, material(&trail.material, textures)).limit(limit))
    })
}

/// The spec has chosen a layout with the parts that the form and the sheet need.
pub(crate) fn material<P: Has<Pos>>(described: &format::Material, textures: &Textures) -> Material<P> {
    let mut material = Material::new(blend(described.blend));
    material = material.tint(described.tint()).size(described.size.unwrap_or(1.0)).soft(described.soft);
    if let Some(name) = &described.texture {
        material = material.texture(&textures[name]);
    }
    if let Some([left, top, right, bottom]) = described.region {
        material = material.region([left, top], [right, bottom]);
    }
    if let Some(order) = described.order {
        material = material.order(match order {
            format::Order::Unsorted => Order::Unsorted,
            format::Order::Depth => Order::Depth,
            format::Order::OldestFirst => Order::OldestFirst,
            format::Order::NewestFirst => Order::NewestFirst,
        });
    }
    if let Some(sheet) = described.sheet {
        material.style.grid = [sheet.columns, sheet.rows].into();
        material.style.blend_frames = sheet.smooth;
        material.style.frames = sheet.frames;
    }
    material.style.form = match described.form {
        format::Form::Billboard => Form::Billboard,
        format::Form::Stretched(seconds) => Form::Stretched(seconds),
        format::Form::Axial(axis) => Form::Axial(axis.get()),
        format::Form::Planar(normal) => Form::Planar(normal.get()),
        format::Form::Point => Form::Point,
        format::Form::Line(seconds) => Form::Line(seconds),
        format::Form::Ribbon => Form::Ribbon,
    };
    material
}

fn blend(described: format::Blend) -> Blend {
    match described {
        format::Blend::Alpha => Blend::Alpha,
        format::Blend::Additive => Blend::Additive,
        format::Blend::Premultiplied => Blend::Premultiplied,
        format::Blend::Multiply => Blend::Multiply,
        format::Blend::Cutout(threshold) => Blend::Cutout(threshold),
        format::Blend::Opaque => Blend::Opaque,
        format::Blend::Encoded { source, destination, premultiply_texture, premultiply_color } => {
            let add =
                |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
            // The target's alpha is not changed, as on the opaque screens that these effects were made on.
            let alpha = add(BlendFactor::Zero, BlendFactor::One);
            let state = BlendState { color: add(factor(source), factor(destination)), alpha };
            Blend::Encoded { state, premultiply_texel: premultiply_texture, premultiply_tint: premultiply_color }
        }
    }
}

fn factor(described: Factor) -> BlendFactor {
    match described {
        Factor::Zero => BlendFactor::Zero,
        Factor::One => BlendFactor::One,
        Factor::SrcColor => BlendFactor::Src,
        Factor::OneMinusSrcColor => BlendFactor::OneMinusSrc,
        Factor::SrcAlpha => BlendFactor::SrcAlpha,
        Factor::OneMinusSrcAlpha => BlendFactor::OneMinusSrcAlpha,
        Factor::DstAlpha => BlendFactor::DstAlpha,
        Factor::OneMinusDstAlpha => BlendFactor::OneMinusDstAlpha,
        Factor::DstColor => BlendFactor::Dst,
        Factor::OneMinusDstColor => BlendFactor::OneMinusDst,
    }
}
