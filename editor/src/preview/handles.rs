//! The gizmos of the selection, and the space that each is in.

use super::gizmo::{Gizmo, is_point, read, rotation};
use crate::edit::format::{Format, Node};
use crate::edit::parameter;
use motes::emit::Pose;
use motes::file::Document;
use motes::glam::{Affine3A, Vec3};
use motes::piece::{Data, Kind, Policy, Unit};

/// One for the selected piece or emitter and for each solid in it, with the matrix from its coordinates to the world's.
///
/// `pose` is where the effect is. A shape is shown at the first emitter of its system.
pub fn gizmos(format: &Format, document: &Document, selected: &str, pose: Pose, reach: f32) -> Vec<(Affine3A, Gizmo)> {
    let declared = &parameter::declared(format, document);
    let trail = format.ancestors(document, selected);
    let has_gizmo = |node: &Node<'_>| {
        node.is_record("emitter")
            || matches!(node.kind, Kind::Piece(_))
            || (node.is_entry() && format.chosen(node).is_some())
    };
    let system = trail.iter().find(|node| node.is_record("system"));
    let Some((system, entry)) = system.zip(trail.iter().find(|node| has_gizmo(node))) else { return Vec::new() };

    let effect = Affine3A::from_scale_rotation_translation(pose.scale, pose.rotation, pose.position);
    let emitters = format.child_entries(system, "emitters");
    let emitter = emitters.iter().find(|emitter| !emitter.is_off).map_or(effect, |emitter| {
        let field = |name| format.child(emitter, name).and_then(|field| read(&field, declared)).unwrap_or_default();
        let scale = Vec3::splat(field("scale").x);
        effect * Affine3A::from_scale_rotation_translation(scale, rotation(field("rotation")), field("position"))
    });
    let has_own_space = system.data.field("own_space") == Some(&Data::Flag(true));
    let world = if has_own_space { effect } else { Affine3A::IDENTITY };

    let gizmo = |node: &Node<'_>| {
        let fields = format.children(node);
        let is_in_world = fields.iter().any(|field| is_point(field) && field.field.unit == Unit::Position);
        let space = match entry.kind {
            Kind::Piece(Policy::Birth) => emitter,
            Kind::Record(_) => effect,
            _ if is_in_world => world,
            // A force has the world's axes, and is measured from the emitter.
            _ => Affine3A { translation: emitter.translation, ..world },
        };
        (space, Gizmo::new(fields, declared, reach))
    };
    format.descend(vec![entry.clone()]).iter().filter(|node| has_gizmo(node)).map(gizmo).collect()
}
