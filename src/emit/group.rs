//! A system that many plays of an effect share. Each play has a group of its emitters.
//!
//! All groups have the same size, so an `Owner` tells which group a particle is in.
//! The last emitter of a group is its anchor. That never plays, and owns the particles of bursts and links.

use super::Pose;
use super::live_emitter::LiveEmitter;
use crate::parts::color8::encode_srgb;
use glam::{Vec3, Vec4};
use std::ops::Range;

/// What the game has set for one group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    /// The poses of its emitters and bursts are relative to this.
    pub pose: Pose,
    pub velocity: Option<Vec3>,
    pub seed: u64,
    pub tint: Vec4,
    pub is_hidden: bool,
    pub throttle: f32,
    pub time_scale: f32,
    pub paused: bool,
    /// Whether it has been deactivated. That stops the rebirths at its anchor.
    pub stopped: bool,
}

impl Group {
    pub const DEFAULT: Self = Self {
        pose: Pose::IDENTITY,
        velocity: None,
        seed: 0,
        tint: Vec4::ONE,
        is_hidden: false,
        throttle: 1.0,
        time_scale: 1.0,
        paused: false,
        stopped: false,
    };
}

/// A colour that multiplies particles as they are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DrawnTint {
    pub linear: Vec4,
    /// The factor for colours that are held in sRGB.
    pub encoded: Vec4,
    /// Whether they are not drawn at all. No colour could hide an opaque particle.
    pub is_hidden: bool,
}

impl DrawnTint {
    pub const WHITE: Self = Self { linear: Vec4::ONE, encoded: Vec4::ONE, is_hidden: false };

    fn new(linear: Vec4, is_hidden: bool) -> Self {
        Self { linear, encoded: if linear == Vec4::ONE { linear } else { encode_srgb(linear) }, is_hidden }
    }
}

/// It is empty in a system that is not shared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Groups {
    pub list: Vec<Group>,
    /// The emitters that each group starts with.
    pub(super) pattern: Vec<LiveEmitter>,
    /// One for each emitter. It multiplies the throttle of its group.
    pub(super) throttles: Vec<f32>,
    /// Indexed by `Owner`.
    tints: Vec<DrawnTint>,
    /// How many groups are hidden or not white.
    tinted: usize,
}

impl Groups {
    pub(super) fn new(pattern: Vec<LiveEmitter>, count: usize) -> Self {
        let emitters = pattern.len() * count;
        Self {
            list: vec![Group::DEFAULT; count],
            pattern,
            throttles: vec![1.0; emitters],
            tints: vec![DrawnTint::WHITE; emitters + 1],
            tinted: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// How many emitters a group has, with its anchor.
    pub fn size(&self) -> usize {
        self.pattern.len()
    }

    /// The indices of the emitters of a group.
    pub fn emitters(&self, group: usize) -> Range<usize> {
        group * self.size()..(group + 1) * self.size()
    }

    /// The values of `Owner` in the particles of a group.
    pub fn owners(&self, group: usize) -> Range<u32> {
        let Range { start, end } = self.emitters(group);
        start as u32 + 1..end as u32 + 1
    }

    /// The `Owner` of the particles of a group's bursts and links.
    pub fn anchor_owner(&self, group: usize) -> u32 {
        self.owners(group).end - 1
    }

    pub fn of_owner(&self, owner: u32) -> Option<usize> {
        let group = owner.checked_sub(1)?.checked_div(self.size() as u32)? as usize;
        (group < self.list.len()).then_some(group)
    }

    pub fn set_tint(&mut self, group: usize, tint: Vec4) {
        self.set_look(group, tint, self.list[group].is_hidden);
    }

    pub fn set_hidden(&mut self, group: usize, is_hidden: bool) {
        self.set_look(group, self.list[group].tint, is_hidden);
    }

    pub(super) fn set_look(&mut self, group: usize, tint: Vec4, is_hidden: bool) {
        const PLAIN: (Vec4, bool) = (Vec4::ONE, false);
        let settings = &mut self.list[group];
        let (before, after) = ((settings.tint, settings.is_hidden), (tint, is_hidden));
        if before != after {
            (settings.tint, settings.is_hidden) = after;
            self.tinted = self.tinted + usize::from(after != PLAIN) - usize::from(before != PLAIN);
            let emitters = self.emitters(group);
            self.tints[1..][emitters].fill(DrawnTint::new(tint, is_hidden));
        }
    }

    /// The tint of each `Owner`. It is empty while all are white and visible.
    #[cfg(feature = "render")]
    pub fn tints(&self) -> &[DrawnTint] {
        if self.tinted == 0 { &[] } else { &self.tints }
    }
}
