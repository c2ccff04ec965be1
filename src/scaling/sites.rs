//! What scaling remembers about one system, effect or pool. A site is what one decision is made for.

use super::Scaling;
use super::sight::Spheres;
use crate::Error;
use crate::emit::emitters::Emitters;
use glam::Vec3;
use std::ops::Range;

/// What each site is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    /// All the emitters of all the systems together.
    Whole,
    Emitter,
    /// A play of a pool.
    Group,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    Unused,
    /// No decision has been made for it yet.
    New,
    Awake {
        last_seen: f64,
    },
    Asleep {
        /// When it was culled, if it kept its particles.
        drains_since: Option<f64>,
        /// Whether it has particles that wait to be removed.
        needs_clear: bool,
    },
    /// It is awake, and has had only some of its steps of catching up.
    Behind {
        steps: u32,
    },
}

impl Stage {
    pub const EMPTY_SLEEPER: Self = Self::Asleep { drains_since: None, needs_clear: false };

    pub fn needs_clear(self) -> bool {
        matches!(self, Self::Asleep { needs_clear: true, .. })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Site {
    pub stage: Stage,
    /// How many particles it has at full detail.
    pub particles: f32,
    /// That of its emitter, for [`Unit::Emitter`].
    pub serial: u64,
}

/// What all the sites have in common. `estimate.rs` works it out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    /// Those of the whole effect, or of one play.
    pub particles: f32,
    /// The mean lifetime in the first system.
    pub life: f32,
    /// How far the farthest emitter of a play is from its pose.
    pub offset: f32,
    /// The largest scale of an emitter of a play.
    pub scale: f32,
    /// The steps that bring it to its steady state, and the length of each.
    pub steps: u32,
    pub dt: f32,
}

#[derive(Clone, Debug)]
pub struct Sites {
    pub(crate) scaling: Scaling,
    pub(super) unit: Unit,
    /// It is worked out for the first decision, when the effect is complete.
    pub(super) estimate: Option<Estimate>,
    pub(super) list: Vec<Site>,
    /// One for every four sites.
    pub(super) spheres: Vec<Spheres>,
    /// For every four sites, a bit for each that is used and not asleep.
    pub(super) active: Vec<u8>,
    pub(super) asleep: usize,
    /// How many sleepers need a clear.
    pub(super) uncleared: usize,
}

impl Unit {
    /// The indices of a site's emitters in one system.
    pub(super) fn emitters(self, emitters: &Emitters, site: usize) -> Range<usize> {
        match self {
            Self::Whole => 0..emitters.len(),
            Self::Emitter => site..site + 1,
            Self::Group => emitters.groups.emitters(site),
        }
    }
}

impl Sites {
    pub(crate) fn new(scaling: Scaling, unit: Unit) -> Result<Box<Self>, Error> {
        scaling.validate()?;
        let (list, spheres, active) = Default::default();
        Ok(Box::new(Self { scaling, unit, estimate: None, list, spheres, active, asleep: 0, uncleared: 0 }))
    }

    pub(crate) fn is_asleep(&self, site: usize) -> bool {
        self.list.get(site).is_some_and(|site| matches!(site.stage, Stage::Asleep { .. }))
    }

    /// Gives a site to a new play or emitter.
    pub(crate) fn start(&mut self, site: usize) {
        self.reserve(site + 1);
        self.set_stage(site, Stage::New);
    }

    pub(crate) fn free(&mut self, site: usize) {
        self.set_stage(site, Stage::Unused);
        self.place(site, Vec3::NAN, 0.0);
    }

    /// Makes room for `count` sites.
    pub(crate) fn reserve(&mut self, count: usize) {
        if count > self.list.len() {
            self.list.resize(count, Site::default());
            self.spheres.resize(count.div_ceil(4), Spheres::NONE);
            self.active.resize(count.div_ceil(4), 0);
        }
    }

    pub(super) fn place(&mut self, site: usize, center: Vec3, radius: f32) {
        self.spheres[site / 4].set(site % 4, center, radius);
    }

    pub(super) fn set_stage(&mut self, site: usize, stage: Stage) {
        self.asleep -= usize::from(self.is_asleep(site));
        self.uncleared -= usize::from(self.list[site].stage.needs_clear());
        self.list[site].stage = stage;
        self.uncleared += usize::from(stage.needs_clear());
        self.asleep += usize::from(self.is_asleep(site));
        let is_active = !matches!(stage, Stage::Unused | Stage::Asleep { .. });
        self.active[site / 4] = self.active[site / 4] & !(1 << (site % 4)) | u8::from(is_active) << (site % 4);
    }
}
