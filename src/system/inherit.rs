//! Bursts whose newborns start from given parts, and not from the defaults.

use super::particles::check_particle;
use crate::affect::EventKind;
use crate::emit::birth_run::{BirthRun, Tint};
use crate::emit::{Burst, Pose};
use crate::layout::particle::{Within, columns, read_part, write, write_part};
use crate::parts::{Acc, AngularVel, End, Life, Orientation, Pos, Size, Vel};
use crate::{Error, Event, Part, Particle, System};
use glam::Vec3;

impl<P: Particle> System<P> {
    /// Like [`burst`](Self::burst), but the newborns have these values before the birth policy runs.
    ///
    /// The layout must have these parts: `coins.burst_with(Burst::new(5), &parts![Worth(10)])`.
    ///
    /// If the system is full, a birth is dropped and its values are lost.
    /// If you must not lose any, leave enough room, or use [`push`](Self::push), which returns an error.
    pub fn burst_with(&mut self, burst: Burst, parts: &impl Particle<Parts: Within<P>>) -> Result<(), Error> {
        check_particle(parts)?;
        let run = burst.birth_run(self.sim.emitters.parent)?;
        self.enqueue(run, |row| write::<P>(parts, |column, word| row[column] = word));
        Ok(())
    }

    /// Queues `count` births at each event of `kind`.
    ///
    /// Step the parent, call this, and then step this system. The newborns are then as old as their event.
    ///
    /// A newborn copies the parts that the two layouts share from its parent particle, and starts at age 0.
    /// The birth policy then runs, with the parent particle as the emitter.
    pub fn burst_from<Parent: Particle>(&mut self, events: &[Event<Parent>], kind: EventKind, count: u32) {
        let pose = self.sim.emitters.parent.unwrap_or_default();
        for event in events.iter().filter(|event| event.kind == kind) {
            let velocity = event.particle.try_get::<Vel>().unwrap_or_default();
            let position = event.particle.try_get::<Pos>().unwrap_or_default() - velocity * event.overshoot;
            let pose = Pose { position, ..pose };
            let run = BirthRun { count, velocity, lived: event.elapsed, ..BirthRun::at(pose, Tint::WHITE) };
            self.enqueue(run, |row| inherit::<P>(&event.particle, pose, row));
        }
    }

    /// Queues a run with its own template. `fill` gets that template with the defaults in it.
    fn enqueue(&mut self, run: BirthRun, fill: impl FnOnce(&mut [u32])) {
        let emitters = &mut self.sim.emitters;
        let start = emitters.plan.templates.len();
        if emitters.enqueue(BirthRun { template: (start / columns::<P>().max(1) + 1) as u32, ..run }) {
            emitters.plan.templates.extend_from_slice(&self.sim.pool.defaults);
            fill(&mut emitters.plan.templates[start..]);
        }
        self.erased_mut().start();
    }
}

/// Writes into `row` what a `P` takes from `parent`, in the space of an emitter at `pose`.
fn inherit<P: Particle>(parent: &impl Particle, pose: Pose, row: &mut [u32]) {
    fn change<P: Particle, T: Part>(row: &mut [u32], f: impl Fn(T::Value) -> T::Value) {
        if let Some(value) = read_part::<P, T>(|column| row[column]) {
            write_part::<P, T>(f(value), |column, word| row[column] = word);
        }
    }
    /// Placement is about to transform the part, and the parent's value has been transformed already.
    fn undo_placement<P: Particle, T: Part>(parent: &impl Particle, row: &mut [u32], f: impl Fn(T::Value) -> T::Value) {
        if parent.try_get::<T>().is_some() {
            change::<P, T>(row, &f);
        }
        if parent.try_get::<End<T>>().is_some() {
            change::<P, End<T>>(row, &f);
        }
    }
    write::<P>(parent, |column, word| row[column] = word);
    change::<P, Life>(row, |life| Life::new(life.lifetime));

    let undo = pose.change_to(Pose::IDENTITY);
    let undo_rotation = pose.rotation.conjugate();
    undo_placement::<P, Pos>(parent, row, |point| undo * (point - pose.position));
    change::<P, Pos>(row, |_| Vec3::ZERO);
    undo_placement::<P, Vel>(parent, row, |vel| undo * vel);
    undo_placement::<P, Acc>(parent, row, |acc| undo * acc);
    undo_placement::<P, Orientation>(parent, row, |orientation| undo_rotation * orientation);
    undo_placement::<P, AngularVel>(parent, row, |spin| undo_rotation * spin);
    undo_placement::<P, Size>(parent, row, |size| size / pose.size().max(1e-12));
}
