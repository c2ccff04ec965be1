//! Bursts whose newborns start from given parts, and not from the defaults.

use super::check_particle::check_particle;
use crate::affect::EventKind;
use crate::cpu::kernel::repose::repose_row;
use crate::emit::birth_run::{BirthRun, Tint};
use crate::emit::emitters::Emitters;
use crate::emit::pose_delta::PoseDelta;
use crate::emit::queue::Due;
use crate::emit::seed::own_seed;
use crate::emit::world_pose::WorldPose;
use crate::emit::{Burst, Pose};
use crate::lanes::random::mix;
use crate::layout::Layout;
use crate::layout::particle::{Within, table};
use crate::layout::table::MAX_COLUMNS;
use crate::parts::{Life, Owner, Pos, Seed, Vel};
use crate::sim::space::OwnSpace;
use crate::{Error, Event, Part, Particle, System};
use glam::Vec3;

/// The parts that the children of a [link](crate::Effect::link_with) copy from their parent particle.
///
/// A child can copy only a part that both layouts have. It is always born where the event happened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Inherit {
    /// Whether the parts that are not in `exceptions` are copied.
    by_default: bool,
    exceptions: Vec<u64>,
}

impl Inherit {
    /// Every part.
    pub const ALL: Self = Self { by_default: true, exceptions: Vec::new() };

    /// No part.
    pub const NONE: Self = Self { by_default: false, exceptions: Vec::new() };

    /// These parts, and `T` too.
    pub fn with<T: Part>(self) -> Self {
        self.set(T::KEY, true)
    }

    /// These parts, except `T`.
    pub fn without<T: Part>(self) -> Self {
        self.set(T::KEY, false)
    }

    pub(crate) fn set(mut self, key: u64, is_copied: bool) -> Self {
        self.exceptions.retain(|&exception| exception != key);
        self.exceptions.extend((is_copied != self.by_default).then_some(key));
        self
    }

    fn includes(&self, key: u64) -> bool {
        self.by_default != self.exceptions.contains(&key)
    }
}

/// The births that one kind of event causes.
#[derive(Clone, Debug)]
pub(crate) struct Offspring {
    pub kind: EventKind,
    pub count: u32,
    pub inherit: Inherit,
    /// Makes the seeds of its births differ from those of another link.
    pub salt: u32,
}

impl Offspring {
    /// The seed of the births at `event`, if its particle has a `Seed`.
    ///
    /// A particle can have many events of one kind, and its age tells them apart. If that repeats or is missing, the
    /// number of the `step` does. The position is left out, so that the pose changes nothing.
    fn seed<P: Particle>(&self, event: &Event<P>, ages_repeat: bool, step: u32) -> Option<u32> {
        let parent = event.particle.try_get::<Seed>()?;
        let moment = match event.particle.try_get::<Life>() {
            _ if !ages_repeat && matches!(event.kind, EventKind::Birth | EventKind::Death) => 0,
            Some(life) if !ages_repeat => life.age.to_bits(),
            _ => mix(step, event.elapsed.to_bits()),
        };
        Some(own_seed(mix(parent, moment), mix(self.salt, event.kind.bit())))
    }
}

impl<P: Particle> System<P> {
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
        self.queue_offspring(events, None, self.sim.space, &Offspring { kind, count, inherit: Inherit::ALL, salt: 0 });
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
        let placement = |system_pose: Pose| {
            // The emitter, in the coordinates of the events, but without its position.
            let emitter = WorldPose::from(Pose { position: Vec3::ZERO, ..space.map_or(system_pose, |space| space.0) });
            let run = BirthRun { count: offspring.count, ..BirthRun::at(&system_pose.into(), Tint::WHITE) };
            (run, PoseDelta::between(&emitter, &WorldPose::IDENTITY))
        };
        let in_system = placement(self.sim.emitters.parent.unwrap_or_default());
        let may_revive = parent.is_none_or(|parent| parent.revives);
        let layout = self.layout;
        for event in events.iter().filter(|event| event.kind == offspring.kind) {
            let emitters = &mut self.sim.emitters;
            let group = parent.and_then(|parent| parent.groups.of_owner(event.particle.try_get::<Owner>()?));
            let (run, undo_placement) = group.map_or(in_system, |group| placement(emitters.groups.list[group].pose));
            let position = event.position();
            let velocity = to_own.matrix() * event.particle.try_get::<Vel>().unwrap_or_default();
            let seed = offspring.seed(event, may_revive, emitters.plan.step).unwrap_or(0);
            let run = BirthRun { position: to_own.point(position), velocity, seed, seed_births: run.count, ..run };
            let run = group.map_or(run, |group| emitters.at_anchor(group, run));
            let fill = |row: &mut [u32]| {
                inherit(layout, &event.particle, &offspring.inherit, undo_placement.to_origin_from(position), row)
            };
            self.enqueue(Due::BeforeEndOfFrame(event.elapsed), run, fill);
        }
    }

    /// Queues a run with its own template. `fill` gets that template with the defaults in it.
    fn enqueue(&mut self, due: Due, run: BirthRun, fill: impl FnOnce(&mut [u32])) {
        if let Some(template) = self.sim.emitters.enqueue_with(due, run, Some(&self.sim.pool.defaults)) {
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
