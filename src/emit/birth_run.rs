//! Births as plain data, which both back ends read.

use super::Pose;
use crate::parts::Color8;
use crate::{Error, check};
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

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
    pub template: u32,
    /// The seconds from the newest birth to the end of the step.
    pub lived: f32,
    /// The seconds between two births.
    pub interval: f32,
    /// A shorter lifetime is raised to this.
    pub min_lifetime: f32,
    pub position: Vec3,
    /// The emitter's negated velocity, which leads back along its path.
    pub backward_velocity: Vec3,
    /// The velocity that `InheritVelocity` takes a share of.
    pub velocity: Vec3,
    pub rotation: [f32; 4],
    /// The negated rate at which `rotation` changes.
    pub backward_turn: [f32; 4],
    pub scale: Vec3,
    pub tint: Tint,
}

/// The `lived` of a queued burst that spawns at the start of the next step. The length of that step is not yet known.
pub(crate) const WHOLE_STEP: f32 = -1.0;

impl BirthRun {
    pub const WORDS: usize = size_of::<Self>() / 4;

    /// The fields from `rotation` on are not read if it [`only_translates`](Self::only_translates).
    pub const TRANSLATION_WORDS: usize = std::mem::offset_of!(Self, rotation) / 4;

    /// No births, at a pose that stands still.
    pub fn at(pose: Pose, tint: Tint) -> Self {
        Self { position: pose.position, rotation: pose.rotation.to_array(), scale: pose.scale, tint, ..Self::zeroed() }
    }

    /// Whether its newborns need no rotation, scale or tint. Those three are most of the cost of placement.
    #[inline]
    pub fn only_translates(&self) -> bool {
        let unturned = (Vec4::from(self.rotation) == Vec4::W) & (Vec4::from(self.backward_turn) == Vec4::ZERO);
        unturned & (self.scale == Vec3::ONE) & (Vec4::from(self.tint.linear) == Vec4::ONE)
    }

    pub fn end(&self) -> u32 {
        self.first + self.count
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

    pub fn check(&self) -> Result<(), Error> {
        self.linear.iter().try_for_each(|&channel| check::non_negative("a channel of the tint", channel))
    }
}
