//! The births that a link makes of an event.

use super::event::Event;
use super::space::OwnSpace;
use crate::affect::EventKind;
use crate::emit::Pose;
use crate::emit::birth_run::{BirthRun, Tint};
use crate::emit::pose_delta::PoseDelta;
use crate::emit::seed::own_seed;
use crate::emit::world_pose::WorldPose;
use crate::lanes::random::mix;
use crate::parts::{Life, Seed};
use crate::{Part, Particle};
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

    pub(crate) fn includes(&self, key: u64) -> bool {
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
    /// The seed of the births at `event`, if its particle has a `Seed`.
    pub fn seed<P: Particle>(&self, event: &Event<P>, ages_repeat: bool, step: u32) -> Option<u32> {
        let parent = event.particle.try_get::<Seed>()?;
        let moment = match Moment::of(event.kind, event.particle.try_get::<Life>(), ages_repeat) {
            Moment::Once => 0,
            Moment::Age(life) => life.age.to_bits(),
            Moment::Time => mix(step, event.elapsed.to_bits()),
        };
        Some(own_seed(mix(parent, moment), self.seed_salt()))
    }

    pub fn seed_salt(&self) -> u32 {
        mix(self.salt, self.kind.bit())
    }

    /// The run for a child with this pose, and the change of pose that undoes its placement.
    ///
    /// `space` is the child's own space, if the events are outside it.
    pub fn placement(&self, pose: Pose, space: Option<OwnSpace>) -> (BirthRun, PoseDelta) {
        // The emitter, in the coordinates of the events, but without its position.
        let emitter = WorldPose::from(Pose { position: Vec3::ZERO, ..space.map_or(pose, |space| space.0) });
        let run = BirthRun { count: self.count, seed_births: self.count, ..BirthRun::at(&pose.into(), Tint::WHITE) };
        (run, PoseDelta::between(&emitter, &WorldPose::IDENTITY))
    }
}
