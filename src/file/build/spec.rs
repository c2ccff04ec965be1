//! A document, checked and turned into policies and emitters that only need to be cloned.

use super::chain::Chain;
use super::fused::{Fused, fuse};
use super::links::{Link, links, parents_first};
use super::list::each;
use super::pieces::{BirthPiece, Full, PlainBirth, UpdatePiece};
use crate::emit::Emitter;
use crate::file::document::document::{Document, System};
use crate::file::document::material::Form;
use crate::file::error::{FileError, Result, Within};
use crate::file::limits::{CAPACITY, SYSTEMS};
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
