//! Bursts whose newborns start from given parts, and not from the defaults.

use super::check_particle::check_particle;
use crate::affect::EventKind;
use crate::cpu::kernel::repose::repose_row;
use crate::emit::Burst;
use crate::emit::birth_run::BirthRun;
use crate::emit::emitters::Emitters;
use crate::emit::pose_delta::PoseDelta;
use crate::emit::queue::Due;
use crate::lanes::random::mix;
use crate::layout::Layout;
use crate::layout::particle::{Within, table};
use crate::layout::table::MAX_COLUMNS;
use crate::parts::{Life, Owner, Pos, Vel};
use crate::sim::offspring::{Inherit, Offspring};
use crate::sim::pool::TypedPool;
use crate::sim::space::{OwnSpace, normal_map};
use crate::{Backend, Error, Event, Particle, System};
use glam::Vec3;

impl<P: Particle, On: Backend> System<P, On> {
    /// Like [`burst`](Self::burst), but the newborns have these values before the birth policy runs.
    ///
    /// The layout must have these parts: `coins.burst_with(Burst::new(5), &parts![Worth(10)])`.
    ///
    /// If the system is full, a birth is dropped and its values are lost.
    /// If you must not lose any, leave enough room, or use [`push`](Self::push), which returns an error.
    pub fn burst_with(&mut self, burst: Burst, parts: &impl Particle<Parts: Within<P>>) -> Result<(), Error> {
        check_particle(parts)?;
        let (due, run) = self.sim.emitters.burst_run(burst)?;
        let layout = self.layout;
        self.enqueue(due, run, |row| layout.write(parts, |column, word| row[column] = word));
        Ok(())
    }

    /// Queues `count` births at each event of `kind`.
    ///
    /// Step the parent, call this, and then step this system. The newborns are then as old as their event.
    ///
    /// A newborn copies the parts that the two layouts share from its parent particle, and starts at age 0.
    /// The birth policy then runs, with the parent particle as the emitter.
    pub fn burst_from<Parent: Particle>(&mut self, events: &[Event<Parent>], kind: EventKind, count: u32) {
        self.queue_offspring(events, None, self.sim.space, &Offspring::new(kind, count));
    }

    /// `parent` is the emitters of the system that had the events, if that is known.
    /// `space` is this system's own space, if the events are outside it and have to be brought in.
    pub(crate) fn queue_offspring<Parent: Particle>(
        &mut self,
        events: &[Event<Parent>],
        parent: Option<&Emitters>,
        space: Option<OwnSpace>,
        offspring: &Offspring,
    ) {
        let to_own = space.map_or(PoseDelta::NONE, OwnSpace::to_own);
        let placement = |pose| offspring.placement(pose, space);
        let in_system = placement(self.sim.emitters.parent.unwrap_or_default());
        let may_revive = parent.is_none_or(|parent| parent.revives);
        let layout = self.layout;
        let step_key = parent.map_or(0, |parent| parent.plan.step_key());
        let normals_to_own = normal_map(None, space);
        for (number, event) in (0..).zip(events.iter().filter(|event| event.kind == offspring.kind)) {
            let emitters = &mut self.sim.emitters;
            let seed = offspring.seed(event, may_revive, emitters.plan.step);
            if !offspring.is_chosen(seed.unwrap_or_else(|| mix(step_key, number))) {
                continue;
            }
            let group = parent.and_then(|parent| parent.groups.of_owner(event.particle.try_get::<Owner>()?));
            let placed = group.map_or(in_system, |group| placement(emitters.groups.list[group].pose));
            let (run, undo_placement) = match offspring.is_aligned {
                true => Offspring::align(placed, normals_to_own * event.normal, space.is_some()),
                false => placed,
            };
            let position = event.position();
            let velocity = to_own.matrix() * event.particle.try_get::<Vel>().unwrap_or_default();
            let run = BirthRun { position: to_own.point(position), velocity, seed: seed.unwrap_or(0), ..run };
            let run = group.map_or(run, |group| emitters.at_anchor(group, run));
            let fill = |row: &mut [u32]| {
                inherit(layout, &event.particle, &offspring.inherit, undo_placement.to_origin_from(position), row)
            };
            self.enqueue(Due::BeforeEndOfFrame(event.elapsed), run, fill);
        }
    }

    /// Queues a run with its own template. `fill` gets that template with the defaults in it.
    fn enqueue(&mut self, due: Due, run: BirthRun, fill: impl FnOnce(&mut [u32])) {
        if let Some(template) = self.sim.emitters.enqueue_with(due, run, Some(self.sim.pool.defaults())) {
            fill(template);
        }
        self.erased_mut().start();
    }
}

/// Writes into `row` what a `P` takes from `parent`.
///
/// The parent's values have been through a pose already, and placement is about to apply one. So that is undone first.
fn inherit<P: Particle, Parent: Particle>(
    layout: Layout<P>,
    parent: &Parent,
    parts: &Inherit,
    undo_placement: PoseDelta,
    row: &mut [u32],
) {
    let mut values = [0; MAX_COLUMNS];
    layout.write(parent, |column, word| values[column] = word);
    repose_row(layout, &mut values, Vec3::Y, &undo_placement.pack());
    let parent_table = parent.as_row().map_or(table::<Parent>(), |row| &row.map.table);
    for part in layout.table().entries() {
        if parent_table.first_column(part.key).is_some() && parts.includes(part.key) {
            let columns = part.first..part.first + part.columns;
            row[columns.clone()].copy_from_slice(&values[columns]);
        }
    }
    layout.write_part::<Pos>(Vec3::ZERO, |column, word| row[column] = word);
    if let Some(age) = layout.column_of::<Life>() {
        row[age] = 0;
    }
}
