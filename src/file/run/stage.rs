//! One piece of a running policy, with what it needs to follow the file's named parameters.

use super::erased::ErasedAffector;
use super::target::Target;
use crate::cpu::kernel::tile::Tile;
use crate::cpu::kernel::unfused::MappedTile;
use crate::lanes::isa::Isa;
use crate::layout::Dynamic;
use crate::layout::column_map::ColumnMap;
use crate::piece::{Argument, Data, Reading, Unit};
use crate::{Error, Part};
use glam::Vec3;
use std::any::Any;
use std::sync::Arc;

/// A piece as the file has it.
#[derive(Debug)]
pub(in crate::file) struct Source {
    pub data: Data,
    /// The `on` of the `switch` that it is in.
    pub switch: Option<Data>,
    pub is_encoded: bool,
    pub part_unit: Unit,
    /// One bit for each named parameter that it uses.
    pub parameters: u64,
}

impl Source {
    pub fn reading<'a>(&self, values: &Reading<'a>) -> Reading<'a> {
        Reading { is_encoded: self.is_encoded, part_unit: self.part_unit, ..*values }
    }
}

pub(in crate::file) struct Stage {
    pub source: Arc<Source>,
    affector: Box<dyn ErasedAffector>,
    /// The system's columns. For a generic piece, it also says which part that piece is for.
    map: &'static ColumnMap,
    /// It is empty unless the system is shared by plays, and the piece uses a named parameter.
    copy_of_owner: Vec<u32>,
    /// How many plays use a copy of their own.
    own_copies: usize,
}

impl Clone for Stage {
    fn clone(&self) -> Self {
        let Self { ref source, ref affector, map, ref copy_of_owner, own_copies } = *self;
        Self {
            source: source.clone(),
            affector: affector.clone_box(),
            map,
            copy_of_owner: copy_of_owner.clone(),
            own_copies,
        }
    }
}

/// The plays that share a system. The owners of each are the next `owners_each`, from 1.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::file) struct Plays {
    pub count: usize,
    pub owners_each: usize,
}

impl Stage {
    pub fn new(source: Arc<Source>, affector: Box<dyn ErasedAffector>, map: &'static ColumnMap) -> Self {
        Self { source, affector, map, copy_of_owner: Vec::new(), own_copies: 0 }
    }

    /// The shared copy of its affector, if that is an `A` and is not in a switch.
    pub fn affector<A: 'static>(&self) -> Option<&A> {
        self.affector.first_copy().downcast_ref().filter(|_| self.source.switch.is_none())
    }

    pub fn is<A: 'static>(&self) -> bool {
        self.affector::<A>().is_some()
    }

    /// Whether it is a generic piece for the part `T`.
    pub fn is_for<T: Part>(&self) -> bool {
        let column = |key| self.map.has(key).then(|| self.map.first_column(key));
        column(T::KEY).is_some() && column(T::KEY) == column(Target::<T::Value>::KEY)
    }

    /// Whether any play has a copy of its own.
    pub fn has_own_copies(&self) -> bool {
        self.own_copies > 0
    }

    pub fn run(&self, isa: Isa, tile: &mut Tile<'_, Dynamic>) {
        // As in `Switch`, the random numbers of the rest of the policy do not depend on the switch.
        let own = self.source.switch.is_some().then(|| tile.state.stream.fork());
        let shared = own.map(|own| std::mem::replace(&mut tile.state.stream, own));
        self.affector.run(isa, MappedTile(tile, self.map), self.has_own_copies().then_some(&self.copy_of_owner));
        tile.state.stream = shared.unwrap_or(tile.state.stream);
    }

    #[cfg(feature = "gpu")]
    pub fn trace(&self, p: &mut crate::Batch<Dynamic, crate::gpu::Tracer<'_>>) {
        let own = self.source.switch.is_some().then(|| p.state.stream.fork());
        let shared = own.map(|own| std::mem::replace(&mut p.state.stream, own));
        let map = p.parts.swap_map(self.map);
        let trace = |p: &mut crate::Batch<_, _>, copy| self.affector.trace(p, copy, self.source.switch.is_some());
        if self.copy_of_owner.is_empty() {
            trace(p, 0);
        } else {
            // The owners of a play are together, and the plays are in order.
            let mut copies = vec![0];
            let position = |&copy: &u32| {
                copies.extend(Some(copy as usize).filter(|copy| copies.last() < Some(copy)));
                if copy == 0 { 0 } else { copies.len() as u32 - 1 }
            };
            let positions = Vec::from_iter(self.copy_of_owner.iter().map(position));
            p.lanes.trace_copies(p, &copies, &positions, trace);
        }
        p.parts.swap_map(map);
        p.state.stream = shared.unwrap_or(p.state.stream);
    }

    /// Reads copy 0, which is shared, or the copy of the play before `copy`.
    pub fn assign(&mut self, copy: usize, values: &Reading<'_>, origin: Vec3) -> Result<(), Error> {
        let reading = self.source.reading(values);
        let on = self.source.switch.as_ref().is_none_or(|on| bool::read(on, &reading));
        self.affector.assign(copy, on, &self.source.data, &reading, origin)
    }

    pub fn share(&mut self, plays: Plays) {
        if self.source.parameters != 0 {
            self.affector.set_copies(1 + plays.count);
            self.copy_of_owner = vec![0; 1 + plays.count * plays.owners_each];
        }
    }

    /// Says whether a play uses its own copy. The stage must use a named parameter.
    pub fn set_own_copy(&mut self, plays: Plays, play: usize, is_own: bool) {
        let owners = &mut self.copy_of_owner[1 + play * plays.owners_each..][..plays.owners_each];
        let was_own = owners.first().is_some_and(|&copy| copy != 0);
        owners.fill(if is_own { play as u32 + 1 } else { 0 });
        self.own_copies += usize::from(is_own && !owners.is_empty());
        self.own_copies -= usize::from(was_own);
    }

    pub fn visit(&mut self, visitor: &mut dyn FnMut(&mut dyn Any)) {
        self.affector.visit(visitor);
    }

    pub fn shift_origin(&mut self, origin: Vec3) {
        self.affector.shift_origin(origin);
    }
}
