//! The life cycle of an instance: that of its effect, with the trails kept in step.

use super::instance::Instance;
use crate::emit::{Burst, Pose, State};
use crate::lanes::ops::RayQuery;
use crate::system::clock::prewarm_frames;
use crate::system::control::{Control, check_dt};
use crate::system::life_cycle::life_cycle;
use crate::{Bounds, Counters, Error};
use glam::Vec3;

impl Instance {
    #[cfg(feature = "render")]
    life_cycle!(trails_mut);
    #[cfg(not(feature = "render"))]
    life_cycle!();

    /// Queues the burst in every system that no sub-emitter feeds.
    pub fn burst_each(&mut self, burst: Burst) -> Result<(), Error> {
        self.effect.burst_each(burst)
    }

    fn controls(&self) -> impl Iterator<Item = &Control> {
        self.effect.controls()
    }

    fn controls_mut(&mut self) -> impl Iterator<Item = &mut Control> {
        self.effect.controls_mut()
    }

    fn drive(&mut self, step: impl FnMut(&mut Control)) {
        self.effect.drive(step);
        #[cfg(feature = "render")]
        self.record_trails();
    }

    fn place(&mut self, pose: Pose, teleport: bool) -> Result<(), Error> {
        self.effect.place(pose, teleport)
    }
}
