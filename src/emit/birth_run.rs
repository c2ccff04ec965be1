//! Births as plain data, which both back ends read.

use super::world_pose::{RotationScale, WorldPose};
use crate::parts::Color8;
use crate::{Error, check, portable};
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use std::mem::offset_of;

/// Births from one emitter that are evenly spaced in time.
///
/// The pose is that of the emitter at the end of the step. Each newborn is moved back along the emitter's path.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BirthRun {
    /// The index of its oldest birth, among all the births of the step.
    pub first: u32,
    pub count: u32,
    /// The `Owner` of its particles: one more than the emitter's index, or 0 for a burst.
    pub owner: u32,
    /// One more than the index of the plan's template that its particles start from, or 0 for the defaults.
    /// It can also be [`OWN_VALUES`](Self::OWN_VALUES).
    pub template: u32,
    /// The seconds from the newest birth to the end of the step.
    pub lived: f32,
    /// The seconds between two births.
    pub interval: f32,
    /// A burst's least lifetime, or the negated distance that an emitter has moved by the end of the step.
    /// The two share a word so that a run fills exactly three cache lines.
    pub min_lifetime_or_travel: f32,
    pub position: Vec3,
    /// The negated rate at which `position` changes at the end of the step.
    pub backward_velocity: Vec3,
    /// The velocity that `InheritVelocity` takes a share of, at the end of the step.
    pub velocity: Vec3,
    /// How fast both velocities change.
    pub acceleration: Vec3,
    pub tint: Tint,
    pub inner: Turn,
    pub outer: Turn,
    /// What the `Seed` of its particles is made from. If it is 0, their `Seed` is their `Id`.
    pub seed: u32,
    /// How many births that seed has had, with those of this run.
    pub seed_births: u32,
}

/// One level of a [`WorldPose`], and how it turns in the step.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Turn {
    pub rotation: [f32; 4],
    /// The negated rate at which `rotation` changes.
    pub backward_turn: [f32; 4],
    pub scale: Vec3,
}

/// The last field of a run that its placement needs. Each one adds to the cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Velocity,
    Tint,
    Inner,
    Outer,
}

impl Detail {
    /// How many words of a run are read.
    pub fn words(self) -> usize {
        let bytes = match self {
            Self::Velocity => offset_of!(BirthRun, acceleration),
            Self::Tint => offset_of!(BirthRun, inner),
            Self::Inner => offset_of!(BirthRun, outer),
            Self::Outer => offset_of!(BirthRun, seed),
        };
        bytes / 4
    }
}

impl Turn {
    const NONE: Self = Self { rotation: [0.0, 0.0, 0.0, 1.0], backward_turn: [0.0; 4], scale: Vec3::ONE };

    #[inline]
    fn new(from: RotationScale, to: RotationScale, per_second: f32) -> Self {
        let (before, now) = (Vec4::from(from.rotation), Vec4::from(to.rotation));
        let backward_turn =
            if before == now { Vec4::ZERO } else { (before * portable::dot(now, before).signum() - now) * per_second };
        Self { rotation: now.to_array(), backward_turn: backward_turn.to_array(), scale: to.scale }
    }

    #[inline]
    fn is_none(&self) -> bool {
        (Vec4::from(self.rotation) == Vec4::W)
            & (Vec4::from(self.backward_turn) == Vec4::ZERO)
            & (self.scale == Vec3::ONE)
    }
}

impl BirthRun {
    pub const WORDS: usize = size_of::<Self>() / 4;

    /// The `template` of particles that start from the values of their emitter.
    pub const OWN_VALUES: u32 = u32::MAX;

    /// No births, at a pose that stands still.
    #[inline]
    pub fn at(pose: &WorldPose, tint: Tint) -> Self {
        Self::turning(pose, pose, 0.0, tint)
    }

    /// No births, at the position of `to`. It turns from `from` to `to` in a step of `1 / per_second` seconds.
    #[inline]
    pub fn turning(from: &WorldPose, to: &WorldPose, per_second: f32, tint: Tint) -> Self {
        let inner = Turn::new(from.inner, to.inner, per_second);
        let outer = Turn::new(from.outer, to.outer, per_second);
        let (inner, outer) = if inner.is_none() { (outer, Turn::NONE) } else { (inner, outer) };
        Self { position: to.position, tint, inner, outer, ..Self::zeroed() }
    }

    #[inline]
    pub fn detail(&self) -> Detail {
        if !self.inner.is_none() {
            if self.outer.is_none() { Detail::Inner } else { Detail::Outer }
        } else if (self.acceleration == Vec3::ZERO) & (Vec4::from(self.tint.linear) == Vec4::ONE) {
            Detail::Velocity
        } else {
            Detail::Tint
        }
    }

    pub fn end(&self) -> u32 {
        self.first + self.count
    }

    /// Changes its rates from the system's seconds to those of particles whose time runs `scale` times as fast.
    pub fn scale_rates(&mut self, scale: f32) {
        let slow = scale.recip();
        self.backward_velocity *= slow;
        self.velocity *= slow;
        self.acceleration *= slow * slow;
        for turn in [&mut self.inner, &mut self.outer] {
            turn.backward_turn = turn.backward_turn.map(|rate| rate * slow);
        }
    }
}

/// A colour, in the forms that `Color` and `Color8` multiply by.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tint {
    pub linear: [f32; 4],
    pub packed: Color8,
}

impl Tint {
    pub const WHITE: Self = Self { linear: [1.0; 4], packed: Color8::WHITE };

    pub fn new(linear: Vec4) -> Self {
        Self { linear: linear.to_array(), packed: Color8::from_linear(linear) }
    }

    pub fn checked(linear: Vec4) -> Result<Self, Error> {
        let tint = Self::new(linear);
        tint.check().map(|()| tint)
    }

    pub fn check(&self) -> Result<(), Error> {
        self.linear.iter().try_for_each(|&channel| check::non_negative("a channel of the tint", channel))
    }
}
