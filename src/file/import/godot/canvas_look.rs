//! How a 2D node is drawn.

use super::emitter::Emitter;
use super::project::Project;
use super::{color, sprite, texture};
use crate::file::error::Result;
use crate::file::import::number::numbers;
use crate::file::import::system::System;
use crate::piece::Data;
use glam::{Vec2, Vec4};

/// The width of the dot that stands in for a missing texture, in pixels.
const DOT_SIZE: f32 = 32.0;

/// `tint` is the `modulate` of the node and its parents.
pub fn translate(emitter: &Emitter, tint: Vec4, system: &mut System, project: &mut Project<'_, '_>) -> Result<()> {
    let node = &emitter.node;
    let mut material = project.resource(node, "material")?;
    if let Some(other) = material.take_if(|material| material.class() != "CanvasItemMaterial") {
        project.pass_over(&other, "the texture is drawn plainly");
    }
    let mut pixels = Vec2::splat(DOT_SIZE);
    if let Some(image) = texture::find(node, "texture", project)? {
        pixels = project.context.images.show(&[image], &mut system.material)?;
        if let Some(material) = &material
            && material.flag("particles_animation")?
        {
            pixels /= Vec2::from(sprite::grid(material)?);
            sprite::animation(emitter, material, system, project)?;
        }
    }
    sprite::size(emitter, pixels.extend(pixels.x), system, project)?;
    if emitter.process.flag("particle_flag_align_y")? {
        sprite::follow_velocity(emitter, -90.0 * project.context.screen_angle_sign(), system);
    } else {
        sprite::rotation(emitter, if emitter.is_local { 0.0 } else { emitter.pose.angles().z }, system, project)?;
    }
    color::translate(emitter, |color| color, system, project)?;

    let tint = tint * node.color("self_modulate")?;
    system.material.extend((tint != Vec4::ONE).then(|| ("tint", numbers(tint))));
    system.material.extend((node.mode("texture_filter")? % 2 == 1).then(|| ("nearest", true.into())));
    system.material.extend((node.mode("draw_order")? == 2).then(|| ("order", Data::name("newest_first"))));
    let over = ["one", "one_minus_src_alpha"];
    let (factors, premultiplies) = match material.as_ref().map_or(Ok(0), |material| material.mode("blend_mode"))? {
        0 => (over, true),
        1 => (["one", "one"], true),
        3 => (["dst_color", "zero"], false),
        4 => (over, false),
        _ => {
            let key = material.map(|material| material.key_of("blend_mode")).unwrap_or_default();
            project.context.warn(&key, "subtraction is not played, so particles darken what is behind them instead");
            (["zero", "one_minus_src_color"], true)
        }
    };
    system.blend_encoded(factors, premultiplies, premultiplies);
    Ok(())
}
