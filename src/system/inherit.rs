//! Bursts whose newborns start from given parts, and not from the defaults.

use super::particles::check_particle;
use crate::affect::EventKind;
use crate::emit::run::{Run, Tint};
use crate::emit::{Burst, Pose};
use crate::layout::particle::{Within, columns, read_part, write, write_part};
use crate::parts::{Acc, AngularVel, End, Life, Orientation, Pos, Size, Vel};
use crate::{Error, Event, Part, Particle, System};
use glam::Vec3;

impl<P: Particle> System<P> {
    /// Like [`burst`](Self::burst), but its newborns go into the birth policy with these parts, which the layout
    /// must have: `coins.burst_with(Burst::new(5), &parts![Worth(10)])`.
    ///
    /// A birth that finds the system full is dropped, with its values. Where they must add up, leave room or use
    /// [`push`](Self::push), which refuses.
    pub fn burst_with(&mut self, burst: Burst, parts: &impl Particle<Parts: Within<P>>) -> Result<(), Error> {
        check_particle(parts)?;
        let run = burst.run(self.control.emitters.parent)?;
        self.enqueue(run, |row| write::<P>(parts, |column, word| row[column] = word));
        Ok(())
    }

    /// Queues `count` births at each event of `kind`. Step the parent, call this, and then step this system: the
    /// newborns are then as old as their event.
    ///
    /// They start with the parent's values of the parts that the two layouts share, at age 0, and then go through the
    /// birth policy with the parent for their emitter.
    pub fn burst_from<Parent: Particle>(&mut self, events: &[Event<Parent>], kind: EventKind, count: u32) {
        let pose = self.control.emitters.parent.unwrap_or_default();
        for event in events.iter().filter(|event| event.kind == kind) {
            let velocity = event.particle.try_get::<Vel>().unwrap_or_default();
            let position = event.particle.try_get::<Pos>().unwrap_or_default() - velocity * event.overshoot;
            let pose = Pose { position, ..pose };
            let run = Run { count, velocity, lived: event.elapsed, ..Run::at(pose, Tint::WHITE) };
            self.enqueue(run, |row| inherit::<P>(&event.particle, pose, row));
        }
    }

    /// Queues a run with a row of its own, which `fill` gets with the defaults in it.
    fn enqueue(&mut self, run: Run, fill: impl FnOnce(&mut [u32])) {
        let emitters = &mut self.control.emitters;
        let start = emitters.plan.templates.len();
        if emitters.enqueue(Run { template: (start / columns::<P>().max(1) + 1) as u32, ..run }) {
            emitters.plan.templates.extend_from_slice(&self.control.pool.defaults);
            fill(&mut emitters.plan.templates[start..]);
        }
        self.control_mut().start();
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
    fn unplace<P: Particle, T: Part>(parent: &impl Particle, row: &mut [u32], f: impl Fn(T::Value) -> T::Value) {
        if parent.try_get::<T>().is_some() {
            change::<P, T>(row, &f);
        }
        if parent.try_get::<End<T>>().is_some() {
            change::<P, End<T>>(row, &f);
        }
    }
    write::<P>(parent, |column, word| row[column] = word);
    change::<P, Life>(row, |life| Life::new(life.lifetime));

    let (undo, unturn) = (pose.change_to(Pose::IDENTITY), pose.rotation.conjugate());
    unplace::<P, Pos>(parent, row, |point| undo * (point - pose.position));
    change::<P, Pos>(row, |_| Vec3::ZERO);
    unplace::<P, Vel>(parent, row, |vel| undo * vel);
    unplace::<P, Acc>(parent, row, |acc| undo * acc);
    unplace::<P, Orientation>(parent, row, |orientation| unturn * orientation);
    unplace::<P, AngularVel>(parent, row, |spin| unturn * spin);
    unplace::<P, Size>(parent, row, |size| size / pose.size().max(1e-12));
}
