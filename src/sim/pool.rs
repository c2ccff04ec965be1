//! What a back end must provide.

use super::bounds::CentreBounds;
use super::clock::Lag;
use super::event::Event;
use super::events::Limits;
use super::policies::ErasedPolicies;
use super::space::OwnSpace;
use crate::affect::EventKind;
use crate::emit::plan::Plan;
use crate::lanes::context::RayQuery;
use crate::{Error, Particle};
use glam::Vec3;
use std::ops::Range;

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
    /// On the GPU, how often an encoder that held its work was dropped too late for that to be recorded again.
    ///
    /// Any steps, bursts and clears in it never ran. Submit every encoder, even in a frame that is not drawn.
    pub encoders_lost: u64,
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
            encoders_lost: self.encoders_lost + other.encoders_lost,
        }
    }
}

/// What the steps of one frame share.
#[derive(Clone, Copy, Debug)]
pub struct FrameInfo {
    /// The time that passes. It is 0 in a pause.
    pub(crate) seconds: f32,
    /// That of the end of the frame.
    pub(crate) lag: Lag,
    pub(crate) space: Option<OwnSpace>,
    /// Whether the game sees its events. It does not in a prewarm.
    pub(crate) reports_events: bool,
}

/// The particles of one system, and its policies.
pub trait Pool: Send + Sync + 'static {
    /// Is called once in each frame, before its steps.
    fn begin_frame(&mut self, frame: FrameInfo);

    /// Updates the particles, spawns the births of `plan`, and removes the dead.
    ///
    /// If the plan `only_moves`, it only takes the particles along with their emitters.
    fn step(&mut self, plan: &Plan, rays: Option<&RayQuery<'_>>);

    /// Is called once in each frame, after its steps.
    fn end_frame(&mut self, frame: FrameInfo);

    /// Is called when all the systems of its effect have ended their frame.
    fn end_effect_frame(&mut self) {}

    /// Sets the entry of `owners` for each value of `Owner` that a living particle has.
    ///
    /// `latest` is the serial of the last plan. The GPU answers late, so this returns the serial of the step that the
    /// answer dates from. [`counters`](Self::counters) must be at least as recent.
    fn find_owners(&mut self, owners: &mut [bool], latest: u64) -> u64;

    /// Whether it may have births that are in no plan, and that its counters do not show yet.
    fn expects_births(&self) -> bool {
        false
    }

    /// Keeps the reason why something was skipped, until it can be returned to the caller. The CPU skips nothing.
    fn fail(&self, _: Error) {}

    /// Whether a group of emitters may have particles.
    fn is_occupied(&self, group: usize) -> bool;

    fn counters(&self) -> Counters;

    /// The box around the particles where they are drawn, and the largest size.
    fn extent(&self, lag: Lag) -> CentreBounds;

    /// Removes the particles of one owner, or all particles.
    fn clear(&mut self, owner: Option<u32>);

    /// Removes the particles of a group, which has these owners.
    fn clear_group(&mut self, group: usize, owners: Range<u32>);

    /// Removes all particles, and sets the counters to zero.
    fn reset(&mut self);

    fn shift_origin(&mut self, origin: Vec3);

    /// Shifts only the events that are on their way to the game.
    fn shift_late_events(&mut self, _origin: Vec3) {}

    fn policies(&self) -> &dyn ErasedPolicies;

    fn policies_mut(&mut self) -> &mut dyn ErasedPolicies;

    fn clone_policies(&self) -> Box<dyn ErasedPolicies>;

    /// Builds what its steps will need, so that the first does not stutter.
    fn build_pipelines(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// Refuses parameters that are invalid, or that this back end has no room for.
    fn check(&mut self) -> Result<(), Error> {
        self.policies_mut().check()?;
        self.build_pipelines()
    }
}

/// The parts of a pool that depend on its layout.
pub trait TypedPool<P: Particle>: Pool + Sized {
    /// The default value of each column.
    fn defaults(&self) -> &[u32];

    /// The events that the last frame reports. If `leaves_own_space`, they are taken from it into the world.
    ///
    /// The GPU always does that.
    fn events(&self, leaves_own_space: bool) -> &[Event<P>];

    fn limits(&self) -> Limits;

    /// Reports these events too.
    fn listen(&mut self, limits: Limits) -> Result<(), Error>;

    /// Reports at least `limit` events of a kind that has been checked.
    fn listen_for_link(&mut self, kind: EventKind, limit: usize);

    /// An empty pool like this one, with room for `groups` groups of `group_size` emitters and `capacity` particles.
    fn shared(&self, groups: usize, group_size: usize, capacity: usize) -> Result<Self, Error>;
}
