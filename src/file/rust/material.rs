//! A material as a Rust expression.

use super::material_options::{beam, options};
use super::value::{color, vector};
use crate::file::format::material::{Blend, Factor, Form, Material};
use crate::file::registry::entry::rust_name;
use crate::file::registry::registry::Registry;
use glam::Vec4;
use std::collections::BTreeMap;

/// The variables that hold an effect's textures and models, by their names in the file.
#[derive(Default)]
pub(super) struct Assets {
    pub textures: BTreeMap<String, String>,
    pub models: BTreeMap<String, String>,
}

/// `form` is that of the material, or the default for a trail.
pub(super) fn material(material: &Material, form: &Form, assets: &Assets, registry: &Registry) -> String {
    let mut calls = vec![format!("Material::new({})", blend(material.blend))];
    calls.extend(match form {
        Form::Billboard => None,
        Form::Stretched(seconds) => Some(format!("stretched({seconds:?})")),
        &Form::Axial(axis) => Some(format!("axial({})", vector(axis))),
        &Form::FacingEye(up) => Some(format!("facing_eye({})", vector(up))),
        &Form::Planar(normal) => Some(format!("planar({})", vector(normal))),
        &Form::Oriented(normal) => Some(format!("oriented({})", vector(normal))),
        Form::Point => Some("points()".into()),
        Form::Line(seconds) => Some(format!("lines({seconds:?})")),
        Form::Ribbon => Some("ribbon()".into()),
        Form::Strips => Some("strips()".into()),
        Form::Beam(described) => Some(format!("beam({})", beam(described))),
        Form::Mesh(name) => Some(format!("mesh({})", assets.models[name])),
    });
    calls.extend(material.texture.as_ref().map(|name| format!("texture(&{})", assets.textures[name])));
    calls.extend(
        material.region.map(|[left, top, right, bottom]| format!("region({:?}, {:?})", [left, top], [right, bottom])),
    );
    if let Some(sheet) = material.sheet {
        calls.push(format!("flipbook({}, {})", sheet.columns, sheet.rows));
        calls.extend(sheet.frames.map(|frames| format!("frames({frames})")));
        calls.extend(sheet.smooth.then(|| "blend_frames()".into()));
    }
    calls.extend((material.tint != Vec4::ONE).then(|| format!("tint({})", color(material.tint))));
    calls.extend((material.size != 1.0).then(|| format!("size({:?})", material.size)));
    calls.extend((material.soft != 0.0).then(|| format!("soft({:?})", material.soft)));
    calls.extend(options(material, &assets.textures));
    calls.extend(material.order.map(|order| format!("order(Order::{order:?})")));
    calls.extend(material.unlit.then(|| "unlit()".into()));
    if let Some(shader) = material.shader.as_ref().and_then(|name| registry.find_shader(name).ok()) {
        calls.push(format!("shader({:?})", shader.wgsl));
        let parts = shader.reads.iter().filter_map(|name| registry.find_part(name).ok());
        calls.extend(parts.map(|part| format!("reads::<{}>()", rust_name((part.value.type_name)()))));
    }
    calls.join(".")
}

fn blend(blend: Blend) -> String {
    let Blend::Encoded { source, destination, premultiply_texture, premultiply_color } = blend else {
        return format!("Blend::{blend:?}");
    };
    let factor = |factor: Factor| format!("motes::wgpu::BlendFactor::{factor:?}").replace("Color", "");
    let add = |source, destination| {
        let (source, destination) = (factor(source), factor(destination));
        format!(
            "motes::wgpu::BlendComponent {{ src_factor: {source}, dst_factor: {destination}, ..Default::default() }}"
        )
    };
    let (color, alpha) = (add(source, destination), add(Factor::Zero, Factor::One));
    let state = format!("motes::wgpu::BlendState {{ color: {color}, alpha: {alpha} }}");
    let premultiplied = format!("premultiply_texel: {premultiply_texture}, premultiply_tint: {premultiply_color}");
    format!("Blend::Encoded {{ state: {state}, {premultiplied} }}")
}
