//! What happened to particles in a step, and births that follow from it.

use crate::affect::EventKind;
use crate::emit::Pose;
use crate::emit::run::{Run, Tint};
use crate::layout::particle::{columns, read_part, write, write_part};
use crate::parts::{Acc, AngularVel, End, Life, Orientation, Pos, Size, Vel};
use crate::{Error, Part, Particle, System, check};
use glam::Vec3;

const MAX_EVENTS: usize = 1 << 24;

/// Something that happened to a particle in the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<P> {
    /// What happened.
    pub kind: EventKind,
    /// The particle: as it was placed for a birth, and otherwise as the step left it.
    pub particle: P,
    /// The normal of the surface that it hit, or of the shape that it was born on. Otherwise +y.
    pub normal: Vec3,
    /// The seconds from the event to the end of the frame. Births and the ends of lives are timed within their step.
    pub elapsed: f32,
    /// The seconds for which the particle moved on after the event.
    pub(crate) overshoot: f32,
}

pub(crate) struct Events<P> {
    pub list: Vec<Event<P>>,
    /// One bit for each kind that is reported.
    pub kinds: u32,
    pub limit: usize,
    pub lost: u64,
}

impl<P> Default for Events<P> {
    fn default() -> Self {
        Self { list: Vec::new(), kinds: 0, limit: 0, lost: 0 }
    }
}

impl<P> Events<P> {
    pub fn listen(&mut self, kinds: impl IntoIterator<Item = EventKind>, limit: usize) -> Result<(), Error> {
        check::at_most("the number of events in a frame", limit, MAX_EVENTS)?;
        self.kinds |= kinds.into_iter().try_fold(0, |bits, kind| {
            if let EventKind::User(number) = kind {
                check::at_most("the number of a user's event", number.into(), usize::from(EventKind::USER_KINDS) - 1)?;
            }
            Ok(bits | kind.bit())
        })?;
        self.limit = self.limit.max(limit);
        self.list.reserve_exact(self.limit - self.list.len());
        Ok(())
    }

    /// Records an event for each bit of `raised` that is listened for.
    pub fn record(&mut self, raised: u32, event: impl Fn(EventKind) -> Event<P>) {
        let mut bits = raised & self.kinds;
        while bits != 0 {
            if self.list.len() < self.limit {
                self.list.push(event(EventKind::from_bit_index(bits.trailing_zeros())));
            } else {
                self.lost += 1;
            }
            bits &= bits - 1;
        }
    }
}

impl<P: Particle> System<P> {
    /// The events of the last step, of the kinds that it was built to [`listen`](crate::Builder::listen) for.
    pub fn events(&self) -> &[Event<P>] {
        &self.control.pool.events.list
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
            let emitters = &mut self.control.emitters;
            let start = emitters.plan.templates.len();
            let template = (start / columns::<P>().max(1) + 1) as u32;
            let place = Run::at(Pose { position, ..pose }, Tint::WHITE);
            if emitters.enqueue(Run { count, template, velocity, lived: event.elapsed, ..place }) {
                emitters.plan.templates.extend_from_slice(&self.control.pool.defaults);
                inherit::<P>(&event.particle, Pose { position, ..pose }, &mut emitters.plan.templates[start..]);
                self.control_mut().start();
            }
        }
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
