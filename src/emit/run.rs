//! Births as plain data, which both back ends read.

use super::Pose;
use crate::parts::Color8;
use crate::{Error, check};
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

/// Births that are evenly spaced in time, and the emitter's path. The pose is the one at the end of the step.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Run {
    /// The place of its oldest birth among those of the step.
    pub first: u32,
    pub count: u32,
    pub owner: u32,
    /// One more than the index of the row that its particles start from, or 0 for the defaults.
    pub template: u32,
    /// The seconds from the newest birth to the end of the step.
    pub lived: f32,
    pub interval: f32,
    pub least_life: f32,
    pub position: Vec3,
    /// What a second earlier adds to `position`.
    pub sweep: Vec3,
    pub velocity: Vec3,
    pub rotation: [f32; 4],
    /// What a second earlier adds to `rotation`.
    pub turn: [f32; 4],
    pub scale: Vec3,
    pub tint: Tint,
}

/// The `lived` of a queued burst that is to be born at the start of the next step, whatever its length.
pub(crate) const WHOLE_STEP: f32 = -1.0;

impl Run {
    pub const WORDS: usize = size_of::<Self>() / 4;

    /// The fields from `rotation` on are not read if it [`only_moves`](Self::only_moves).
    pub const MOVING_WORDS: usize = std::mem::offset_of!(Self, rotation) / 4;

    /// No births, at a pose that stands still.
    pub fn at(pose: Pose, tint: Tint) -> Self {
        Self { position: pose.position, rotation: pose.rotation.to_array(), scale: pose.scale, tint, ..Self::zeroed() }
    }

    /// Whether placing its newborns neither turns, scales nor tints them. That is most of the work of placing.
    #[inline]
    pub fn only_moves(&self) -> bool {
        let unturned = (Vec4::from(self.rotation) == Vec4::W) & (Vec4::from(self.turn) == Vec4::ZERO);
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
