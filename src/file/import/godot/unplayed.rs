//! Warnings for all that a scene says about its particles and the translation has not used.

use super::properties::Properties;
use super::text::call;
use super::tree::{Node, Tree};
use crate::file::import::context::Context;
use crate::file::import::key::Key;

/// The starts of the keys that are for the game, the editor or Godot's own culling and batching.
const HARMLESS: &str = "metadata/ resource_ editor_ emitting visible visibility_ extra_cull_margin custom_aabb layers \
    light_mask z_ show_behind_parent y_sort process_mode process_priority unique_name_in_owner physics_interpolation \
    interpolate fract_delta draw_order draw_passes seed use_fixed_seed gi_ cull_mode collision_base_size subdivide_ \
    particles_anim anim_";

/// A feature's switch, and the starts of the keys that mean nothing without it.
const FEATURES: [(&str, &str); 4] = [
    ("turbulence_enabled", "turbulence_"),
    ("collision_mode", "collision_"),
    ("trail_enabled", "trail_"),
    ("emission_enabled", "emission"),
];

pub fn warn_of_keys(properties: &Properties, context: &mut Context<'_>) {
    properties.skip(HARMLESS);
    for (switch, keys) in FEATURES {
        if properties.text(switch).is_some_and(|value| !matches!(value, "false" | "0")) {
            context.warn(&properties.key_of(switch), "this is not played, and is ignored with its settings");
            properties.skip(keys);
        }
    }
    properties.skip("turbulence_ collision_ trail_");
    let mut unused = Vec::from_iter(properties.section().properties.iter().filter(|(_, it)| !it.is_used.get()));
    unused.sort_by_key(|(_, property)| property.line);
    for (name, _) in unused.into_iter().filter(|(name, _)| properties.text(name).is_some()) {
        context.warn(&properties.key_of(name), "this is not played, and is ignored");
    }
}

/// Warns of the other nodes that act on particles, or may hold some.
pub fn warn_of_nodes(tree: &Tree, context: &mut Context<'_>) {
    for Node { properties: node, .. } in &tree.nodes {
        if node.class().starts_with("GPUParticlesAttractor") || node.class().starts_with("GPUParticlesCollision") {
            context.warn(&node.key, format_args!("a {} is not played, and is ignored", node.class()));
        } else if !node.section().attribute("instance").is_empty() {
            context.warn(&node.key_of("instance"), "another scene is not opened, so any particles in it are left out");
        }
    }
    let Some(root) = tree.nodes.first() else { return };
    let emitters = Vec::from_iter(tree.nodes.iter().filter(|node| node.is_emitter()));
    let file = &root.properties.file;
    for (index, section) in file.sections.iter().enumerate().filter(|(_, it)| it.attribute("type") == "Animation") {
        let key = Key::default().join(section.attribute("id"), Some(section.line));
        let animation = Properties { file: file.clone(), index, key };
        for (name, track) in &section.properties {
            let Some(("NodePath", path)) = call(&track.text) else { continue };
            // The path starts at a node that the animation's player chooses, so only its end is compared.
            let target = path.split(':').next().unwrap_or_default().rsplit('/').next().unwrap_or_default();
            let is_target = |node: &&Node| match target {
                "." => node.path.is_empty(),
                _ => node.properties.section().attribute("name") == target.trim_start_matches('%'),
            };
            if emitters.iter().any(is_target) {
                context.warn(&animation.key_of(name), format_args!("the animation of {path:?} is not played"));
            }
        }
    }
}
