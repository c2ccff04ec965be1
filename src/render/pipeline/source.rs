//! Putting together the WGSL of a material.

use super::switches::{option_switches, switches};
use super::variant::Family;
use crate::render::material::maps::Map;
use crate::render::material::style::Style;
use crate::render::{Draw, Target, View};

macro_rules! files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../shaders/", $name, ".wgsl"))),*)
    };
}

/// The whole shader. The user's part comes first, so that the line numbers in errors match the user's source.
pub(super) fn source(draw: Draw<'_>, target: &Target, view: &View) -> String {
    let style = draw.style;
    let shade = style.shader.as_deref().unwrap_or("fn shade(f: Fragment) -> vec4f { return stock_shade(f); }");
    let switches = switches(draw, target, view).into_iter().chain(option_switches(style));
    let switches = String::from_iter(switches.map(|(name, is_on)| format!("const motes_{name} = {is_on};\n")));
    let family = match Family::of(style) {
        Family::Point | Family::Line => files!("point"),
        Family::Quad => files!("quad"),
        Family::Band => files!("strip", "band"),
        Family::Beam => files!("strip", "beam"),
        Family::Mesh => files!("mesh"),
    };
    let depth = if view.multisampled_depth(style) { files!("multisampled_depth") } else { files!("depth") };
    // A binding that the code names must be in the layout, even where a switch keeps it from being read.
    let scene_color = match style.distorts() {
        true => files!("scene_color"),
        false => "fn motes_scene_color_at(pixel: vec2f) -> vec3f { return vec3f(); }\n",
    };
    let shared = files!("srgb", "common", "vertex", "cells", "lighting", "scene", "fragment");
    [shade, "\n", &switches, &part_indices(style), &maps(style), depth, scene_color, family, shared].concat()
}

/// An index that is not used must still be in range.
fn part_indices(style: &Style) -> String {
    let (axis, travel) = (style.read_parts.len().min(3), style.shader_parts.len().saturating_sub(1));
    format!("const motes_AXIS_PART = {axis}u;\nconst motes_TRAVEL_PART = {travel}u;\n")
}

/// Group 1, in the order in which `textures.rs` binds it.
fn maps(style: &Style) -> String {
    let mut wgsl = String::new();
    let mut binding = 0;
    for map in Map::ALL {
        let is_bound = map == Map::Sprite || style.map(map).is_some();
        wgsl += &(if is_bound { files!("map") } else { files!("no_map") })
            .replace("$NAME", map.names().0)
            .replace("$TEXTURE", &binding.to_string())
            .replace("$SAMPLER", &(binding + 1).to_string())
            .replace("$INDEX", &format!("{}u", map as u32))
            .replace("$HAS_CELLS", if map.has_cells() { "motes_HAS_CELLS" } else { "false" });
        binding += 2 * u32::from(is_bound);
    }
    wgsl + &match style.options().atlas {
        Some(_) => files!("atlas").replace("$BINDING", &binding.to_string()),
        None => "fn motes_atlas_cell(index: f32) -> vec4f { return vec4f(); }\n".into(),
    }
}
