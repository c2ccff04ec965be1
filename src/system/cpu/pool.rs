//! The particles of a system on the CPU.

use super::bits::flip;
use super::block::{Blocks, Scratch, Step};
use super::chains::Chains;
use super::holes::compact;
use super::measure::{Measure, Reach};
use super::mourn::{GROUP, Mourner};
use super::strip::Strip;
use crate::affect::EventKind;
use crate::emit::admit::rounds;
use crate::emit::plan::Plan;
use crate::emit::transform::position_columns;
use crate::lanes::ops::{RayQuery, WIDTH};
use crate::lanes::simd::Isa;
use crate::layout::column_set::ColumnSet;
use crate::layout::columns::Columns;
use crate::layout::particle::{column_of, columns, table};
use crate::parts::{Id, Owner};
use crate::system::backend::{Backend, Counters, Pool};
use crate::system::bounds::Extent;
use crate::system::clock::Lag;
use crate::system::events::Events;
use crate::system::policies::Parameters;
use crate::{Cpu, Error, Particle};
use glam::Vec3;
use std::ops::Range;

/// Below this, waking other threads costs more than they save.
#[cfg(feature = "rayon")]
const PARALLEL_FROM: usize = 32_768;

impl Backend for Cpu {
    type Pool<P: Particle> = CpuPool<P>;

    #[cfg(feature = "render")]
    fn draw<'a, P: crate::Has<crate::parts::Pos>>(
        system: &'a crate::System<P, Self>,
        material: &'a crate::render::Material<P>,
    ) -> crate::render::Draw<'a> {
        system.draw_from_host(material)
    }
}

#[allow(missing_debug_implementations)]
pub struct CpuPool<P> {
    pub(crate) columns: Columns<P>,
    pub(crate) isa: Isa,
    pub(crate) events: Events<P>,
    pub(crate) defaults: Vec<u32>,
    /// `None` when the particles have changed since a step measured them.
    extent: Option<Extent>,
    /// The columns that may hold anything but their default. Newborns need not be copied into the holes of the rest.
    varied: ColumnSet,
    chains: Box<dyn Chains<P>>,
    capacity: usize,
    counters: Counters,
    parallel: bool,
    dead: Vec<u8>,
    gathered: Columns<P>,
    scratch: Box<Scratch>,
}

impl<P: Particle> CpuPool<P> {
    pub(crate) fn new(capacity: usize, chains: Box<dyn Chains<P>>, isa: Isa, parallel: bool) -> Result<Self, Error> {
        // Newborns start at a whole batch, and end with one.
        let rows = capacity + 2 * WIDTH;
        let allocate = |rows| Columns::new(rows).ok_or(Error::OutOfMemory { capacity });
        Ok(Self {
            columns: allocate(rows)?,
            isa,
            events: Events::default(),
            defaults: table::<P>().default_row(),
            extent: None,
            varied: column_of::<P, Id>().map_or(ColumnSet::default(), |id| ColumnSet::range(id, 1)),
            chains,
            capacity,
            counters: Counters::default(),
            parallel,
            dead: vec![0; rows.div_ceil(WIDTH)],
            gathered: allocate(GROUP)?,
            scratch: Box::new(Scratch::new()),
        })
    }

    pub(crate) fn copy(&self, capacity: usize) -> Result<Self, Error> {
        let mut copy = Self::new(capacity, self.chains.copy(), self.isa, self.parallel)?;
        let len = self.counters.alive;
        copy.columns
            .slices_mut(0, len)
            .zip(self.columns.slices(0, len))
            .for_each(|(to, from)| to.copy_from_slice(from));
        copy.events = Events { list: Vec::with_capacity(self.events.limit), ..self.events };
        Ok(Self { counters: self.counters, extent: self.extent, varied: self.varied, ..copy })
    }

    /// The living rows of `count` columns from `first` on, for the game to change.
    pub(crate) fn slices_mut(&mut self, first: usize, count: usize) -> impl Iterator<Item = &mut [u32]> {
        (self.extent, self.varied) = (None, self.varied.union(ColumnSet::range(first, count)));
        self.columns.slices_mut(first, self.counters.alive).take(count)
    }

    pub(crate) fn push(&mut self, particle: &P) -> Result<(), Error> {
        if self.counters.alive == self.capacity {
            return Err(Error::Full { capacity: self.capacity });
        }
        self.columns.rows().set_particle(self.counters.alive, particle);
        self.counters.alive += 1;
        self.counters.born += 1;
        (self.extent, self.varied) = (None, ColumnSet::range(0, columns::<P>()));
        Ok(())
    }

    /// Bears as many of `births` as there is room for, removes the dead, and returns the births that are left.
    fn round(&mut self, plan: &Plan, rays: Option<&RayQuery<'_>>, births: Range<u32>, updates: bool) -> Range<u32> {
        let len = self.counters.alive;
        let (admitted, tail) = (births.len().min(self.capacity - len), len.next_multiple_of(WIDTH));
        let mourns = self.chains.has_death_policy() || self.events.kinds & EventKind::Death.bit() != 0;
        let Self { ref chains, isa, ref defaults, varied, .. } = *self;
        let step = Step { chains: &**chains, isa, plan, rays, defaults, varied, refills: !mourns };

        let mut all = Strip::new(self.columns.rows(), &mut self.dead, tail + admitted);
        let mut newborns = all.reborrow();
        let mut old = newborns.take(len);
        if !updates {
            old.dead.fill(0);
            old = old.take(0);
        }
        let blocks = Blocks::new(old, newborns, births.start);
        let mut extent = Extent::EMPTY;
        self.scratch.reach = Reach::EMPTY;
        match self.parallel && self.events.kinds == 0 {
            #[cfg(feature = "rayon")]
            true if len + admitted >= PARALLEL_FROM && rayon::current_num_threads() > 1 => {
                (extent, self.scratch.stored) = step.run_parallel(blocks, 8 * rayon::current_num_threads());
            }
            _ => step.run(blocks, &mut self.scratch, &mut self.events),
        }

        let mut reborn = 0;
        if mourns {
            let Self { gathered, scratch, events, .. } = self;
            let mut mourner = Mourner { step: &step, gathered, scratch, events, extent, reborn };
            mourner.mourn(&mut all);
            (extent, reborn) = (mourner.extent, mourner.reborn);
        }
        (len..tail).for_each(|gap| flip(all.dead, gap));
        let alive = compact(all);

        self.scratch.note_stores();
        self.varied = varied.union(self.scratch.stored);
        self.extent = self.extent.map(|earlier| earlier.union(extent).union(self.scratch.reach.extent::<P>()));
        self.counters.alive = alive;
        self.counters.born += admitted as u64 + reborn;
        self.counters.died += (len + admitted - alive) as u64 + reborn;
        births.start + admitted as u32..births.end
    }

    fn owners(&self) -> &[u32] {
        column_of::<P, Owner>()
            .and_then(|column| self.columns.slices(column, self.counters.alive).next())
            .unwrap_or(&[])
    }
}

impl<P: Particle> Pool for CpuPool<P> {
    fn begin_frame(&mut self) {
        self.events.list.clear();
    }

    fn step(&mut self, plan: &Plan, rays: Option<&RayQuery<'_>>) {
        self.extent = Some(Extent::EMPTY);
        if self.counters.alive == 0 && plan.runs.is_empty() {
            return;
        }
        if !plan.templates.is_empty() {
            self.varied = ColumnSet::range(0, columns::<P>());
        }
        let mut left = self.round(plan, rays, 0..plan.births(), true);
        // The dead of this step make room for its births, so a pool that just fits drops none.
        for _ in 1..rounds(plan.births(), self.capacity) {
            if left.is_empty() || self.counters.alive == self.capacity {
                break;
            }
            left = self.round(plan, rays, left, false);
        }
        self.counters.dropped += left.len() as u64;
    }

    fn census(&mut self, owners: &mut [bool], latest: u64) -> u64 {
        if !owners.is_empty() {
            for &owner in self.owners() {
                if let Some(alive) = owners.get_mut(owner as usize) {
                    *alive = true;
                }
            }
        }
        latest
    }

    fn counters(&self) -> Counters {
        Counters { events_lost: self.events.lost, ..self.counters }
    }

    fn extent(&self, lag: Lag) -> Extent {
        let measure = || Isa::run_baseline(&self.columns, Measure { len: self.counters.alive, lag });
        self.extent.filter(|_| lag == Lag::NONE && self.counters.alive > 0).unwrap_or_else(measure)
    }

    fn clear(&mut self, owner: Option<u32>) {
        let len = self.counters.alive;
        let alive = owner.map_or(0, |owner| {
            let all = Strip::new(self.columns.rows(), &mut self.dead, len);
            all.dead.fill(0);
            (0..len).filter(|&row| all.rows.part::<Owner>(row) == Some(owner)).for_each(|row| flip(all.dead, row));
            compact(all)
        });
        self.counters.alive = alive;
        self.counters.died += (len - alive) as u64;
        self.extent = None;
    }

    fn reset(&mut self) {
        self.begin_frame();
        (self.counters, self.events.lost, self.extent) = (Counters::default(), 0, None);
    }

    fn shift_origin(&mut self, origin: Vec3) {
        for first in position_columns::<P>() {
            for (column, shift) in self.slices_mut(first, 3).zip(origin.to_array()) {
                bytemuck::cast_slice_mut::<_, f32>(column).iter_mut().for_each(|value| *value -= shift);
            }
        }
    }

    fn parameters(&mut self) -> &mut dyn Parameters {
        &mut *self.chains
    }

    fn copy_parameters(&self) -> Box<dyn Parameters> {
        self.chains.copy()
    }
}
