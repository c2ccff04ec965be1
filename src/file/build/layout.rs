//! The parts that each system of a file needs.

use super::links::Link;
use super::piece::PieceSpec;
use crate::file::error::Result;
use crate::file::format::band::Tiling;
use crate::file::format::effect::System;
use crate::file::format::material::{Form, Material};
use crate::file::registry::registry::Registry;
use crate::layout::table::Entry;
use crate::parts::*;
use crate::{Part, check};

/// Parts in the order of their columns, each of them once.
#[derive(Clone, Default)]
pub struct PartList(pub Vec<Entry>);

impl PartList {
    pub fn add<T: Part>(&mut self) {
        self.insert(Entry::of::<T>());
    }

    pub fn insert(&mut self, part: Entry) {
        if self.0.iter().all(|known| known.key != part.key) {
            self.0.push(part);
        }
    }

    fn has<T: Part>(&self) -> bool {
        self.0.iter().any(|part| part.key == T::KEY)
    }
}

pub fn parts<'a>(
    system: &System,
    pieces: impl Iterator<Item = &'a PieceSpec>,
    registry: &Registry,
) -> Result<PartList> {
    let mut parts = PartList::default();
    parts.add::<Pos>();
    parts.add::<Life>();
    // The game can tint any burst, and scale any pose.
    parts.add::<Color>();
    parts.add::<Size>();
    // Without it, a flat burst would be drawn in storage order, which changes with each death.
    parts.add::<Id>();
    pieces.flat_map(|piece| &piece.entry.description.needs).for_each(|&part| parts.insert(part));

    add_drawn(&mut parts, &system.material, registry)?;
    if let Some(trail) = &system.trail {
        add_shaded(&mut parts, &trail.material, registry)?;
    }
    // A particle is born again at its own emitter only if it has an `Owner`.
    if system.rebirth || system.emitters.iter().any(|emitter| emitter.local) {
        parts.add::<Owner>();
    }
    if system.fixed_step.is_some() {
        parts.add::<PrevPos>();
    }
    Ok(parts)
}

fn add_drawn(parts: &mut PartList, material: &Material, registry: &Registry) -> Result<()> {
    add_shaded(parts, material, registry)?;
    match material.form {
        Form::Stretched(_) | Form::Line(_) => parts.add::<Vel>(),
        Form::Ribbon => parts.add::<Owner>(),
        Form::Strips => {
            parts.add::<Owner>();
            parts.add::<Strip>();
        }
        Form::Beam(_) => parts.add::<BeamEnd>(),
        Form::Mesh(_) | Form::Oriented(_) => {
            parts.add::<Orientation>();
            parts.add::<Scale>();
        }
        _ => {}
    }
    // A pose turns and mirrors a sprite through these two parts. A round dot looks the same without them.
    let is_sprite = matches!(
        material.form,
        Form::Billboard | Form::Stretched(_) | Form::Axial(_) | Form::FacingEye(_) | Form::Planar(_)
    );
    if is_sprite && (material.has_picture() || parts.has::<Scale>()) {
        parts.add::<Rotation>();
        parts.add::<Scale>();
    }
    Ok(())
}

fn add_shaded(parts: &mut PartList, material: &Material, registry: &Registry) -> Result<()> {
    if material.sheet.is_some() || material.cells.is_some() || material.motion_vectors.is_some() {
        parts.add::<Frame>();
    }
    if material.along_axis {
        parts.add::<Axis>();
    }
    if let Some(Tiling::TiledOnPath(_)) = material.tiling {
        parts.add::<Travel>();
    }
    if let Some(name) = &material.shader {
        let reads = &registry.find_shader(name)?.reads;
        check::at_most("the number of parts that a shader reads", reads.len(), 4)?;
        reads.iter().try_for_each(|part| registry.find_part(part).map(|part| parts.insert(part.value)))?;
    }
    Ok(())
}

/// Gives a child each part that it inherits from its parent, and the parent each of those that the child has.
///
/// The parent needs them because its emitter's pose and tint reach the child through them.
pub fn share_inherited(systems: &mut [PartList], links: &[Link]) {
    let set_by_system = [Owner::KEY, Anchor::KEY, PrevPos::KEY];
    loop {
        let before: usize = systems.iter().map(|parts| parts.0.len()).sum();
        for link in links {
            let is_listed =
                |part: &Entry| link.inherited.as_ref().is_none_or(|list| list.iter().any(|it| it.key == part.key));
            let is_turned = |part: &Entry| link.is_aligned && [Orientation::KEY, Rotation::KEY].contains(&part.key);
            let is_copied = |part: &Entry| {
                part.records.is_none() && !set_by_system.contains(&part.key) && is_listed(part) && !is_turned(part)
            };
            for (from, to) in [(link.parent, link.child), (link.child, link.parent)] {
                systems[from].0.clone().into_iter().filter(is_copied).for_each(|part| systems[to].insert(part));
            }
        }
        if before == systems.iter().map(|parts| parts.0.len()).sum::<usize>() {
            return;
        }
    }
}
