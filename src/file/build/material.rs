//! From the format's materials to the renderer's.

use super::material_options::{Textures, beam, with_options};
use super::spec::EffectSpec;
use crate::file::error::{Result, Within};
use crate::file::format::material::{self as format, Factor};
use crate::file::registry::registry::Registry;
use crate::layout::column_map::ColumnMap;
use crate::layout::{Dynamic, Layout};
use crate::render::material::style::Form;
use crate::render::material::texture::Texels;
use crate::render::{Blend, Film, Material, Order, Stage, Texture};
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

pub(crate) fn stage(spec: &EffectSpec) -> Stage {
    let encoded = spec.systems.iter().any(|system| system.described.material.is_encoded());
    if encoded {
        Stage { background: [glam::Vec3::ZERO; 2], film: Film::Plain, ..Stage::default() }
    } else {
        Stage::default()
    }
}

/// The spec has checked the names, and has given the layout the parts that the material needs.
pub(crate) fn material(
    described: &format::Material,
    layout: Layout<Dynamic>,
    textures: &Textures,
    registry: &Registry,
) -> Result<Material<Dynamic>> {
    let mut material = Material::for_layout(layout, blend(described.blend));
    material = material.tint(described.tint).size(described.size).soft(described.soft);
    if let Some(name) = &described.shader {
        let shader = registry.find_shader(name)?;
        material = material.with(|style| style.shader = Some(shader.wgsl.clone()));
        for name in &shader.reads {
            let part = registry.find_part(name)?.value;
            let columns = layout.table().first_column(part.key).map(|first| first..first + part.columns);
            material = material.with(|style| style.read_parts.extend(columns));
        }
    }
    if let Some(name) = &described.texture {
        material = material.texture(&textures[name]);
    }
    if let Some([left, top, right, bottom]) = described.region {
        material = material.region([left, top], [right, bottom]);
    }
    material = with_options(material, described, textures).with(|style| style.lit = !described.unlit);
    if let Some(order) = described.order {
        material = material.order(match order {
            format::Order::Unsorted => Order::Unsorted,
            format::Order::Depth => Order::Depth,
            format::Order::OldestFirst => Order::OldestFirst,
            format::Order::NewestFirst => Order::NewestFirst,
        });
    }
    if let Some(sheet) = described.sheet {
        material = material.with(|style| {
            style.grid = [sheet.columns, sheet.rows].into();
            style.blend_frames |= sheet.smooth;
            style.frames = sheet.frames;
        });
    }
    let form = match described.form {
        format::Form::Billboard => Form::Billboard,
        format::Form::Stretched(seconds) => Form::Stretched(seconds),
        format::Form::Axial(axis) => Form::Axial(axis),
        format::Form::FacingEye(up) => Form::FacingEye(up),
        format::Form::Planar(normal) => Form::Planar(normal),
        format::Form::Oriented(normal) => Form::Oriented(normal),
        format::Form::Point => Form::Point,
        format::Form::Line(seconds) => Form::Line(seconds),
        format::Form::Ribbon => Form::Ribbon,
        format::Form::Strips => Form::Strips,
        format::Form::Beam(ref described) => Form::Beam(beam(described).into()),
        format::Form::Mesh(ref name) => Form::Mesh(registry.find_model(name)?.clone()),
    };
    Ok(material.with(|style| style.form = form))
}

/// For checking an effect without its images. They have the largest size, and no texels.
pub(crate) fn stand_in_textures(spec: &mut EffectSpec) -> Textures {
    let stand_in = Texture(Texels::Linear(glam::UVec2::splat(Texture::MAX_SIDE), Vec::new()).into());
    spec.textures_mut().map(|(_, name)| (name.clone(), stand_in.clone())).collect()
}

/// Refuses the materials whose textures or options do not go together.
pub(crate) fn check_materials(spec: &EffectSpec, textures: &Textures) -> Result<()> {
    for (index, system) in spec.systems.iter().enumerate() {
        let layout = Layout(ColumnMap::of(&system.parts.0)?);
        let build = |described| material(described, layout, textures, &spec.registry);
        let own = build(&system.described.material)?;
        own.style.check_options().within(format_args!("systems[{index}].material"))?;
        if let Some(trail) = &system.described.trail {
            let own = build(&trail.material)?.with(|style| style.form = Form::Trail);
            own.style.check_options().within(format_args!("systems[{index}].trail.material"))?;
        }
    }
    Ok(())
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
