//! What a place to run particles must provide. Emitters, time and the life cycle are the same for all.

use super::bounds::Extent;
use super::clock::Lag;
use super::policies::Parameters;
use crate::emit::plan::Plan;
use crate::lanes::ops::RayQuery;
use crate::{Error, Particle, Sealed};
use glam::Vec3;

/// Where a system's particles live: [`Cpu`](crate::Cpu), or the GPU.
///
/// This trait is sealed.
pub trait Backend: Sealed + Sized + 'static {
    #[doc(hidden)]
    type Pool<P: Particle>: Pool;

    /// Declared here, above its layer, so that code which is generic over the back end can draw.
    #[cfg(feature = "render")]
    #[doc(hidden)]
    fn draw<'a, P: crate::Has<crate::parts::Pos>>(
        system: &'a crate::System<P, Self>,
        material: &'a crate::render::Material<P>,
    ) -> crate::render::Draw<'a>;
}

/// A system's totals since it was built or restarted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// The particles alive now: `born - died`.
    pub alive: usize,
    /// Births, rebirths included.
    pub born: u64,
    /// Deaths, including those that led to rebirth, and particles cleared.
    pub died: u64,
    /// Births that a full pool had no room for.
    pub dropped: u64,
    /// Events past the limit of a step.
    pub events_lost: u64,
}

/// The particles of one system, and its policies.
pub trait Pool: Send + Sync + 'static {
    /// Forgets what the last frame reported.
    fn begin_frame(&mut self) {}
    fn step(&mut self, plan: &Plan, rays: Option<&RayQuery<'_>>);

    /// Marks each value of `Owner` that a living particle has, as of the step whose serial it returns. `latest` is the
    /// serial of the last step given. [`counters`](Self::counters) must be at least as recent.
    fn census(&mut self, owners: &mut [bool], latest: u64) -> u64;
    fn counters(&self) -> Counters;
    /// The box round the particles as they are drawn, and the largest size.
    fn extent(&self, lag: Lag) -> Extent;

    /// Removes the particles of one owner, or all.
    fn clear(&mut self, owner: Option<u32>);
    /// Removes all particles, and zeroes the counters.
    fn reset(&mut self);
    fn shift_origin(&mut self, origin: Vec3);

    fn parameters(&mut self) -> &mut dyn Parameters;
    /// Refuses parameters that are bad, or that this back end has no room for.
    fn check(&mut self) -> Result<(), Error> {
        self.parameters().check()
    }
    fn copy_parameters(&self) -> Box<dyn Parameters>;
}
