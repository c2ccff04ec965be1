//! How a 3D node is drawn.

use super::color;
use super::emitter::Emitter;
use super::project::Project;
use super::properties::Properties;
use super::{sprite, texture};
use crate::file::error::Result;
use crate::file::import::number::{Uniform, number, numbers};
use crate::file::import::system::System;
use crate::parts::color8::decode_srgb;
use crate::piece::Data;
use glam::{Vec3, Vec4};

/// The size of the dot that stands in for a mesh whose own is not known, in metres.
const DOT_SIZE: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
enum Model {
    /// With this normal.
    Quad(Vec3),
    Cube,
    Ball,
    Unknown,
}

pub fn translate(emitter: &Emitter, system: &mut System, project: &mut Project<'_, '_>) -> Result<()> {
    let node = &emitter.node;
    let name = if emitter.is_gpu { "draw_pass_1" } else { "mesh" };
    if !node.has(name) {
        project.context.warn(&node.key_of(name), "there is no mesh, so a soft dot is used");
    }
    let mesh = project.resource(node, name)?;
    let (model, sides) =
        mesh.as_ref().map_or(Ok((Model::Unknown, Vec3::splat(DOT_SIZE))), |mesh| model(mesh, project))?;
    let mut material = project.resource(node, "material_override")?;
    if let Some(mesh) = &mesh {
        material = if material.is_some() { material } else { project.resource(mesh, "material")? };
        mesh.skip("material");
    }
    let has_material = material.is_some();
    if let Some(other) =
        material.take_if(|material| !matches!(material.class(), "StandardMaterial3D" | "ORMMaterial3D"))
    {
        project.pass_over(&other, "a soft dot in the particle's colour is used");
    }
    // Godot's own default material is opaque and takes no colour from the particle.
    let Some(material) = material else {
        let is_plain = !has_material && model != Model::Unknown;
        sprite::size(emitter, sides, system, project)?;
        if !is_plain {
            return color::translate(emitter, |color| color, system, project);
        }
        emitter.process.skip("color alpha_curve hue_variation");
        system.material.push(("blend", solid(model)));
        system.material.extend(form(emitter, model, 0)?.map(|form| ("form", form)));
        return draw_plain(model, system, project);
    };

    let billboard = material.mode("billboard_mode")?;
    system.material.extend(form(emitter, model, billboard)?.map(|form| ("form", form)));
    if !material.has("albedo_texture") {
        draw_plain(model, system, project)?;
    } else if let Some(image) = texture::find(&material, "albedo_texture", project)? {
        project.context.images.show(&[image], &mut system.material)?;
    }
    if material.flag("billboard_keep_scale")? || billboard == 0 {
        sprite::size(emitter, sides, system, project)?;
    } else {
        // Godot's billboards lose their scale.
        emitter.process.skip("scale split_scale");
        sprite::set_size(sides, Uniform::ONE, system);
    }
    if billboard == 3 {
        sprite::rotation(emitter, 0.0, system, project)?;
        sprite::animation(emitter, &material, system, project)?;
    }
    let decode: fn(Vec4) -> Vec4 = if material.flag("vertex_color_is_srgb")? { decode_srgb } else { |color| color };
    if material.flag("vertex_color_use_as_albedo")? {
        color::translate(emitter, decode, system, project)?;
    } else {
        emitter.process.skip("color alpha_curve hue_variation");
    }
    surface(&material, model, system, project)
}

/// What a mesh is drawn as, and its sides.
fn model(mesh: &Properties, project: &mut Project<'_, '_>) -> Result<(Model, Vec3)> {
    let quad = |side, orientation| -> Result<_> {
        let size = mesh.vector("size", Vec3::splat(side))?;
        let normal = Vec3::AXES[(mesh.number("orientation", orientation)? as usize).min(2)];
        Ok((Model::Quad(normal), size.with_z(size.x)))
    };
    match mesh.class() {
        "QuadMesh" => quad(1.0, 2.0),
        "PlaneMesh" => quad(2.0, 1.0),
        "BoxMesh" => Ok((Model::Cube, mesh.vector("size", Vec3::ONE)?)),
        "SphereMesh" => {
            let width = 2.0 * mesh.number("radius", 0.5)?;
            let sides = Vec3::new(width, mesh.number("height", 1.0)?, width);
            project.pass_over(mesh, "a flat disc is used");
            Ok((Model::Ball, sides))
        }
        _ => {
            let width = 2.0 * mesh.number("radius", DOT_SIZE / 2.0)?;
            project.pass_over(mesh, "a soft dot is used");
            Ok((Model::Unknown, Vec3::splat(width)))
        }
    }
}

/// `None` is a quad that faces the camera.
fn form(emitter: &Emitter, model: Model, billboard: u32) -> Result<Option<Data>> {
    let upright = Data::wrapped("axial", numbers(Vec3::Y));
    Ok(match (model, billboard) {
        (Model::Cube, _) => Some(Data::wrapped("mesh", "cube")),
        (Model::Quad(_), 2) => Some(upright),
        // The node can turn a quad to the camera too. Its other alignments are left to be reported.
        (Model::Quad(_), 0)
            if emitter.node.section().properties.get("transform_align").is_some_and(|it| it.text == "1") =>
        {
            emitter.node.skip("transform_align");
            None
        }
        (Model::Quad(normal), 0) => Some(Data::wrapped("oriented", numbers(normal))),
        _ => None,
    })
}

fn draw_plain(model: Model, system: &mut System, project: &mut Project<'_, '_>) -> Result<()> {
    let image = match model {
        Model::Quad(_) => texture::white(project)?,
        Model::Ball => texture::disc(project)?,
        Model::Cube | Model::Unknown => return Ok(()),
    };
    project.context.images.show(&[image], &mut system.material).map(drop)
}

fn surface(material: &Properties, model: Model, system: &mut System, project: &mut Project<'_, '_>) -> Result<()> {
    let threshold = material.number("alpha_scissor_threshold", 0.5)?.clamp(0.0, 1.0);
    let is_soft = material.flag("proximity_fade_enabled")?;
    let blend = match (material.mode("blend_mode")?, material.mode("transparency")?) {
        (0, 0) if !is_soft => solid(model),
        (0, 2 | 3) => Data::wrapped("cutout", number(threshold)),
        (0, _) => Data::name("alpha"),
        (1, _) => Data::name("additive"),
        (3, _) => Data::name("multiply"),
        (4, _) => Data::name("premultiplied"),
        _ => {
            project
                .context
                .warn(&material.key_of("blend_mode"), "subtraction is not played, so alpha blending is used");
            Data::name("alpha")
        }
    };
    let tint = decode_srgb(material.color("albedo_color")?);
    let softness = material.number("proximity_fade_distance", 1.0)?.max(0.0);
    let is_unlit = material.number("shading_mode", 1.0)? == 0.0 && model == Model::Cube;
    let is_nearest = material.number("texture_filter", 3.0)? % 2.0 == 0.0;
    system.material.push(("blend", blend));
    system.material.extend((tint != Vec4::ONE).then(|| ("tint", numbers(tint))));
    system.material.extend(is_soft.then(|| ("soft", number(softness))));
    system.material.extend(is_unlit.then(|| ("unlit", true.into())));
    system.material.extend(is_nearest.then(|| ("nearest", true.into())));
    Ok(())
}

/// The blend of an opaque material. The corners of a dot must stay clear.
fn solid(model: Model) -> Data {
    if matches!(model, Model::Ball | Model::Unknown) { Data::wrapped("cutout", 0.5) } else { Data::name("opaque") }
}
