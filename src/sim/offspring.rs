//! The births that a link makes of an event.

use super::event::Event;
use super::space::OwnSpace;
use crate::affect::EventKind;
use crate::emit::Pose;
use crate::emit::birth_run::{BirthRun, Tint};
use crate::emit::pose_delta::PoseDelta;
use crate::emit::seed::own_seed;
use crate::emit::world_pose::WorldPose;
use crate::lanes::random::{mix, unit};
use crate::parts::{Life, Orientation, Rotation, Seed};
use crate::{Error, Part, Particle, check, portable};
use glam::{Quat, Vec3};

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

    pub(crate) fn includes(&self, key: u64) -> bool {
        self.by_default != self.exceptions.contains(&key)
    }
}

/// The births that one kind of event causes, for [`Effect::link_with`](crate::Effect::link_with).
///
/// ```
/// use motes::Offspring;
/// use motes::prelude::*;
///
/// let slope = Collide::new(Plane::new(Vec3::ZERO, vec3(0.6, 0.8, 0.0))).fatal();
/// let mut rain = Effect::new();
/// let drops = rain.add(System::<Parts![Pos, Vel]>::builder(1).on_update((Advance, slope)).build()?);
/// let ripples = rain.add(System::<Parts![Pos, Orientation]>::builder(1).build()?);
/// rain.link_with(drops, ripples, Offspring::new(EventKind::Collision, 1).aligned())?;
///
/// rain[drops].push(parts![Pos(Vec3::Y), Vel(Vec3::Y * -9.0)])?;
/// rain.step(0.2)?;
/// let up = rain[ripples].get(0).unwrap().get::<Orientation>() * Vec3::Y;
/// assert!(up.abs_diff_eq(vec3(0.6, 0.8, 0.0), 1e-5));
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Offspring {
    pub(crate) kind: EventKind,
    pub(crate) count: u32,
    pub(crate) inherit: Inherit,
    pub(crate) probability: f32,
    pub(crate) is_aligned: bool,
    /// Makes the seeds of its births differ from those of another link.
    pub(crate) salt: u32,
}

impl Offspring {
    /// `count` births at every event of `kind`, which copy all that they can from their parent.
    pub fn new(kind: EventKind, count: u32) -> Self {
        Self { kind, count, inherit: Inherit::ALL, probability: 1.0, is_aligned: false, salt: 0 }
    }

    /// The children copy only these parts from their parent particle.
    ///
    /// A child copies `Vel` by default, and [`InheritVelocity`](crate::affect::InheritVelocity) adds to that copy.
    /// With `Inherit::ALL.without::<Vel>()`, the child gets only what `InheritVelocity` gives.
    pub fn inherit(self, inherit: Inherit) -> Self {
        Self { inherit, ..self }
    }

    /// Each event has its births with this probability, from 0 to 1.
    ///
    /// If the parent has the [`Seed`] part, both back ends choose the same events.
    pub fn probability(self, probability: f32) -> Self {
        Self { probability, ..self }
    }

    /// Turns the birth policy's +y to the [normal](Event::normal) of the event, so that a splash leaves a slope squarely.
    ///
    /// `Orientation` and `Rotation` turn too, and are not copied. Other copied parts keep their direction in the world.
    pub fn aligned(self) -> Self {
        Self { is_aligned: true, ..self }
    }
}

/// What tells the events of one particle apart. The position is left out, so that the pose changes nothing.
pub(crate) enum Moment<Age> {
    /// It has only one of that kind.
    Once,
    Age(Age),
    /// The number of the step and the time within it, because the age repeats or is missing.
    Time,
}

impl<Age> Moment<Age> {
    pub fn of(kind: EventKind, age: Option<Age>, ages_repeat: bool) -> Self {
        match age {
            _ if ages_repeat => Self::Time,
            _ if matches!(kind, EventKind::Birth | EventKind::Death) => Self::Once,
            age => age.map_or(Self::Time, Self::Age),
        }
    }
}

impl Offspring {
    /// Checks it, and prepares it to be the link with this index.
    pub(crate) fn for_link(mut self, index: usize) -> Result<Self, Error> {
        check::fraction("the probability of a link", self.probability)?;
        if self.is_aligned {
            self.inherit = self.inherit.without::<Orientation>().without::<Rotation>();
        }
        Ok(Self { salt: index as u32, ..self })
    }

    pub(crate) fn mean_births(&self) -> f32 {
        self.count as f32 * self.probability
    }

    /// About how many events it takes to fill a child with this capacity.
    pub(crate) fn events_to_fill(&self, capacity: usize) -> usize {
        (capacity.div_ceil(self.count.max(1) as usize) as f64 / f64::from(self.probability.max(1e-6))).ceil() as usize
    }

    /// Whether an event has its births. `key` is their seed, or else any number that tells the event from others.
    pub(crate) fn is_chosen(&self, key: u32) -> bool {
        unit(mix(key, !self.seed_salt())) < self.probability
    }

    /// The seed of the births at `event`, if its particle has a `Seed`.
    pub(crate) fn seed<P: Particle>(&self, event: &Event<P>, ages_repeat: bool, step: u32) -> Option<u32> {
        let parent = event.particle.try_get::<Seed>()?;
        let moment = match Moment::of(event.kind, event.particle.try_get::<Life>(), ages_repeat) {
            Moment::Once => 0,
            Moment::Age(life) => life.age.to_bits(),
            Moment::Time => mix(step, event.elapsed.to_bits()),
        };
        Some(own_seed(mix(parent, moment), self.seed_salt()))
    }

    pub(crate) fn seed_salt(&self) -> u32 {
        mix(self.salt, self.kind.bit())
    }

    /// Turns the result of [`placement`](Self::placement) to a normal in the space that the child is stored in.
    ///
    /// `enters_space` says whether the change of pose also brings values from the world into that space.
    pub(crate) fn align(
        (mut run, undo): (BirthRun, PoseDelta),
        normal: Vec3,
        enters_space: bool,
    ) -> (BirthRun, PoseDelta) {
        let before = Quat::from_array(run.inner.rotation);
        let normal = portable::rotate(before.conjugate(), normal).normalize_or(Vec3::Y);
        let after = portable::compose(before, portable::turn_from_y(normal));
        run.inner.rotation = after.to_array();
        let back = PoseDelta::rotation(portable::compose(before, after.conjugate()));
        (run, if enters_space { back.after(undo) } else { undo.after(back) })
    }

    /// The run for a child with this pose, and the change of pose that undoes its placement.
    ///
    /// `space` is the child's own space, if the events are outside it.
    pub(crate) fn placement(&self, pose: Pose, space: Option<OwnSpace>) -> (BirthRun, PoseDelta) {
        // The emitter, in the coordinates of the events, but without its position.
        let emitter = WorldPose::from(Pose { position: Vec3::ZERO, ..space.map_or(pose, |space| space.0) });
        let run = BirthRun { count: self.count, seed_births: self.count, ..BirthRun::at(&pose.into(), Tint::WHITE) };
        (run, PoseDelta::between(&emitter, &WorldPose::IDENTITY))
    }
}
