//! What a back end must provide.

use super::bounds::CentreBounds;
use super::clock::Lag;
use super::policies::ErasedPolicies;
use super::space::OwnSpace;
use crate::Error;
use crate::emit::plan::Plan;
use crate::lanes::context::RayQuery;
use glam::Vec3;

/// A system's totals since it was built or restarted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// The particles that are alive now: `born - died`.
    pub alive: usize,
    /// All births, including rebirths.
    pub born: u64,
    /// All deaths, including those that led to rebirth. Particles that were cleared count too.
    pub died: u64,
    /// The births that did not happen because the system was full.
    pub dropped: u64,
    /// The events that were not reported because the frame's limit was reached.
    pub events_lost: u64,
    /// The points that the trails of an [`Effect`](crate::Effect) had no room for. It is 0 for a system.
    pub trail_points_dropped: u64,
}

impl Counters {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            alive: self.alive + other.alive,
            born: self.born + other.born,
            died: self.died + other.died,
            dropped: self.dropped.saturating_add(other.dropped),
            events_lost: self.events_lost + other.events_lost,
            trail_points_dropped: self.trail_points_dropped + other.trail_points_dropped,
        }
    }
}

/// The particles of one system, and its policies.
pub trait Pool: Send + Sync + 'static {
    /// Is called once in each frame, before its steps.
    fn begin_frame(&mut self);

    /// Updates the particles, spawns the births of `plan`, and removes the dead.
    ///
    /// If the plan `only_moves`, it only takes the particles along with their emitters.
    fn step(&mut self, plan: &Plan, rays: Option<&RayQuery<'_>>);

    /// Is called after the steps of a frame, in a system with an own space.
    fn place_events(&mut self, _: OwnSpace) {}

    /// Sets the entry of `owners` for each value of `Owner` that a living particle has.
    ///
    /// `latest` is the serial of the last plan. The GPU answers late, so this returns the serial of the step that the
    /// answer dates from. [`counters`](Self::counters) must be at least as recent.
    fn find_owners(&mut self, owners: &mut [bool], latest: u64) -> u64;

    fn counters(&self) -> Counters;

    /// The box around the particles where they are drawn, and the largest size.
    fn extent(&self, lag: Lag) -> CentreBounds;

    /// Removes the particles of one owner, or all particles.
    fn clear(&mut self, owner: Option<u32>);

    /// Removes all particles, and sets the counters to zero.
    fn reset(&mut self);

    fn shift_origin(&mut self, origin: Vec3);

    fn policies_mut(&mut self) -> &mut dyn ErasedPolicies;

    fn clone_policies(&self) -> Box<dyn ErasedPolicies>;

    /// Refuses parameters that are invalid, or that this back end has no room for.
    fn check(&mut self) -> Result<(), Error> {
        self.policies_mut().check()
    }
}
