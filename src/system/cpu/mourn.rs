//! The dying: their policy, their events and their rebirth. They are few and scattered, so they are gathered first.

use super::bits::{flip, is_set, next_set};
use super::block::{Scratch, Step};
use super::chains::Timeless;
use super::measure::Measure;
use super::strip::Strip;
use crate::Particle;
use crate::affect::EventKind;
use crate::affect::event::REBORN;
use crate::emit::plan::Moment;
use crate::emit::run::Run;
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::Isa;
use crate::layout::batch::Raised;
use crate::layout::columns::Columns;
use crate::parts::{Id, Life, Owner};
use crate::system::bounds::Extent;
use crate::system::clock::Lag;
use crate::system::events::Events;

/// How many of the dying are handled together.
pub(super) const GROUP: usize = 64;

pub(super) struct Mourner<'a, P> {
    pub step: &'a Step<'a, P>,
    /// Room for a group.
    pub gathered: &'a mut Columns<P>,
    pub scratch: &'a mut Scratch,
    pub events: &'a mut Events<P>,
    /// The box round those that live on after all.
    pub extent: Extent,
    pub reborn: u64,
}

/// One of a group who is to be born again.
#[derive(Clone, Copy, Default)]
struct Soul {
    row: usize,
    id: u32,
    owner: usize,
    lived: f32,
}

impl<P: Particle> Mourner<'_, P> {
    /// Clears the bit of each particle that is spared or born again.
    pub fn mourn(&mut self, pool: &mut Strip<'_, P>) {
        let mut from = 0;
        loop {
            let (mut rows, mut count) = ([0; GROUP], 0);
            while let Some(row) = next_set(pool.dead, from).filter(|_| count < GROUP) {
                (rows[count], count, from) = (row, count + 1, row + 1);
            }
            if count == 0 {
                return;
            }
            self.mourn_group(pool, &rows[..count]);
        }
    }

    fn mourn_group(&mut self, pool: &mut Strip<'_, P>, rows: &[usize]) {
        let (step, sides, mut dying) = (self.step, &mut self.scratch.sides, [!0; GROUP / WIDTH]);
        let mut group = Strip::new(self.gathered.rows(), &mut dying, rows.len());
        rows.iter().enumerate().for_each(|(index, &row)| group.rows.copy_from(index, &pool.rows, row));
        sides.reset_timeless(rows.len());
        step.chains
            .death(step.isa, Timeless(step.tile(&mut group, sides, step.plan.pass(Moment::Death), rows[0] as u32)));
        step.report(&group, sides, self.events);

        let (mut souls, mut reborn, mut spared) = ([Soul::default(); GROUP], 0, 0);
        for (index, &row) in rows.iter().enumerate() {
            if !is_set(group.dead, index) {
                pool.rows.copy_from(row, &group.rows, index);
                flip(pool.dead, row);
                group.rows.copy_within(spared, index);
                spared += 1;
                continue;
            }
            let life = group.rows.part::<Life>(index);
            let late = life.map_or(0.0, |life| overshoot(life, step.plan.dt));
            self.events.record(EventKind::Death.bit(), |kind| step.event(kind, &group, sides, index, late));
            let owner = group.rows.part::<Owner>(index).unwrap_or(0) as usize;
            if sides.get::<Raised>(index) & REBORN != 0 && step.plan.homes.get(owner).is_some_and(|home| home.count > 0)
            {
                // A step of many lifetimes still leaves the ages spread.
                let lived = life.map_or(0.0, |life| (late % life.lifetime).max(0.0));
                souls[reborn] = Soul { row, id: group.rows.part::<Id>(index).unwrap_or(0), owner, lived };
                reborn += 1;
            }
        }
        self.measure(spared);
        if reborn > 0 {
            self.revive(pool, &souls[..reborn]);
        }
    }

    /// Whoever dies again in this step waits for the next, which bounds the work.
    fn revive(&mut self, pool: &mut Strip<'_, P>, souls: &[Soul]) {
        let (step, mut dying, mut runs) = (self.step, [0; GROUP / WIDTH], [self.step.plan.homes[0]; GROUP]);
        for (first, soul) in (0..).zip(souls) {
            runs[first as usize] = Run { first, lived: soul.lived, ..step.plan.homes[soul.owner] };
        }
        let (runs, mut group) = (&runs[..souls.len()], Strip::new(self.gathered.rows(), &mut dying, souls.len()));
        step.prime(&mut group, runs, 0, |index| souls[index].id);
        let keys = [Moment::Rebirth, Moment::UpdateReborn].map(|moment| (step.plan.pass(moment), souls[0].row as u32));
        step.bear(&mut group, runs, 0, keys, self.scratch, self.events);
        for (index, soul) in souls.iter().enumerate() {
            pool.rows.copy_from(soul.row, &group.rows, index);
            flip(pool.dead, soul.row);
        }
        self.reborn += souls.len() as u64;
        self.measure(souls.len());
    }

    fn measure(&mut self, len: usize) {
        if len > 0 {
            self.extent = self.extent.union(Isa::run_baseline(self.gathered, Measure { len, lag: Lag::NONE }));
        }
    }
}

/// How long before the end of the step the life ran out, or 0 if it did not run out in this step.
fn overshoot(life: Life, dt: f32) -> f32 {
    let late = life.age - life.lifetime;
    if (0.0..=dt).contains(&late) { late } else { 0.0 }
}
