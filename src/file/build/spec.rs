//! A document, checked and turned into policies and emitters that only need to be cloned.

use super::chain::Chain;
use super::fused::{Fused, fuse};
use super::pieces::{BirthPiece, Full, PlainBirth, UpdatePiece};
use crate::affect::EventKind;
use crate::emit::Emitter;
use crate::file::document::document::{Document, Event, System};
use crate::file::document::material::Form;
use crate::file::error::{FileError, Result, Within};
use crate::file::limits::{CAPACITY, ENTRIES, SYSTEMS};
use crate::{Affector, check};
use std::sync::Arc;

pub struct EffectSpec {
    pub names: Arc<[String]>,
    pub systems: Vec<SystemSpec>,
    pub links: Vec<Link>,
    /// The systems' indices, with each parent before its children.
    pub order: Vec<usize>,
    /// The policies of every system, if they all fit the plain layout. Sub-emitters copy the parts that two
    /// layouts share, so one effect never mixes layouts.
    pub plain: Option<Vec<(Chain<PlainBirth>, Fused)>>,
}

pub struct SystemSpec {
    pub birth: Chain<BirthPiece>,
    pub update: Chain<UpdatePiece>,
    pub emitters: Vec<Emitter>,
}

pub struct Link {
    pub parent: usize,
    pub kind: EventKind,
    pub child: usize,
    pub count: u32,
}

/// Builds each entry of the list `field`.
fn each<T, U>(field: &str, entries: &[T], mut build: impl FnMut(&T) -> Result<U>) -> Result<Vec<U>> {
    ENTRIES.check(entries.len()).within(field)?;
    entries.iter().enumerate().map(|(index, entry)| build(entry).within(format_args!("{field}[{index}]"))).collect()
}

fn checked<A: Affector<Full>>(piece: A) -> Result<A> {
    piece.check()?;
    Ok(piece)
}

impl EffectSpec {
    pub fn new(document: &Document) -> Result<Self> {
        let described = &document.systems;
        SYSTEMS.check(described.len()).within("systems")?;
        if described.is_empty() {
            return Err(FileError::invalid("an effect needs at least one system").within("systems"));
        }
        let mut capacity = 0usize;
        let systems = each("systems", described, |system| {
            capacity = capacity.saturating_add(system.capacity as usize);
            CAPACITY.check(capacity).within("capacity")?;
            SystemSpec::new(system)
        })?;
        let names = names(described)?;
        let links = links(described, &names)?;
        let order = parents_first(&links, &names)?;
        if let Some(&Link { child, .. }) = links.iter().find(|link| described[link.child].rebirth) {
            let cause = "a sub-emitter feeds this system, and its newborns have no emitter to be born again at";
            return Err(FileError::invalid(cause).within(format_args!("systems[{child}].rebirth")));
        }
        let plain = systems.iter().zip(described).map(|(spec, system)| spec.plain(system)).collect();
        Ok(Self { names, systems, links, order, plain })
    }
}

impl SystemSpec {
    fn new(system: &System) -> Result<Self> {
        let colors = system.material.color_space();
        system.fixed_step.map_or(Ok(()), |seconds| check::positive("the fixed step", seconds)).within("fixed_step")?;
        system.material.check().within("material")?;
        if let Some(trail) = &system.trail {
            check::positive("the trail's length in seconds", trail.seconds).within("trail.seconds")?;
            trail.material.check().within("trail.material")?;
        }
        Ok(Self {
            emitters: each("emitters", &system.emitters, |emitter| emitter.build(colors))?,
            birth: Chain(each("birth", &system.birth, |piece| checked(piece.build(colors)?))?),
            update: Chain(each("update", &system.update, |piece| checked(piece.build(colors)?))?),
        })
    }

    pub fn policies(&self) -> (Chain<BirthPiece>, Chain<UpdatePiece>) {
        (self.birth.clone(), self.update.clone())
    }

    fn plain(&self, system: &System) -> Option<(Chain<PlainBirth>, Fused)> {
        // A particle is born again at its own emitter only if it has an `Owner`.
        let needs_owner = system.emitters.iter().any(|emitter| emitter.local) || system.rebirth;
        if needs_owner
            || system.trail.is_some()
            || system.material.form == Form::Ribbon
            || system.material.sheet.is_some()
        {
            return None;
        }
        let birth = self.birth.0.iter().map(BirthPiece::plain).collect::<Option<_>>()?;
        Some((Chain(birth), fuse(&self.update.0)?))
    }
}

fn names(systems: &[System]) -> Result<Arc<[String]>> {
    let mut names = Vec::new();
    for (index, system) in systems.iter().enumerate() {
        let name = system.name.clone().unwrap_or_else(|| index.to_string());
        if names.contains(&name) {
            return Err(FileError::invalid(format!("two systems are called `{name}`"))
                .within(format_args!("systems[{index}].name")));
        }
        names.push(name);
    }
    Ok(names.into())
}

fn links(systems: &[System], names: &[String]) -> Result<Vec<Link>> {
    let mut links = Vec::new();
    for (parent, system) in systems.iter().enumerate() {
        links.extend(each(&format!("systems[{parent}].sub_emitters"), &system.sub_emitters, |sub| {
            let unknown = || FileError::invalid(format!("there is no system called `{}`", sub.system));
            let child = names.iter().position(|name| *name == sub.system);
            let child = child.ok_or_else(|| unknown().suggesting(&sub.system, names.iter().map(String::as_str)))?;
            let kind = match sub.on {
                Event::Birth => EventKind::Birth,
                Event::Death => EventKind::Death,
                Event::Collision => EventKind::Collision,
            };
            Ok(Link { parent, kind, child, count: sub.count })
        })?);
    }
    Ok(links)
}

fn parents_first(links: &[Link], names: &[String]) -> Result<Vec<usize>> {
    let mut order = Vec::new();
    while let Some(mut system) = (0..names.len()).find(|system| !order.contains(system)) {
        // Follows parents up to a system whose own parents are all in `order`. A repeated system means a cycle.
        let mut visited = Vec::new();
        while let Some(link) = links.iter().find(|link| link.child == system && !order.contains(&link.parent)) {
            visited.push(system);
            system = link.parent;
            if let Some(start) = visited.iter().position(|&earlier| earlier == system) {
                let cycle = [system].into_iter().chain(visited[start..].iter().rev().copied());
                let cycle = Vec::from_iter(cycle.map(|index| format!("`{}`", names[index]))).join(" feeds ");
                let error = FileError::invalid(format!("sub-emitters form a cycle: {cycle}"));
                return Err(error.within(format_args!("systems[{system}].sub_emitters")));
            }
        }
        order.push(system);
    }
    Ok(order)
}
