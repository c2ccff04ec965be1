//! The buffers that a renderer holds for the GPU systems that it draws.
//!
//! They are not the system's own, since another view may draw the same system in the same submit.

use std::any::Any;
use std::collections::VecDeque;

pub(crate) type CachedBuffers = Option<Box<dyn Any + Send + Sync>>;

/// An entry for each draw, with the id of its system.
#[derive(Debug, Default)]
pub(crate) struct GpuDrawCache {
    unclaimed: VecDeque<(usize, CachedBuffers)>,
    claimed: VecDeque<(usize, CachedBuffers)>,
}

impl GpuDrawCache {
    /// What a draw of `system` left in the last frame. Several draws of one system claim theirs in order.
    pub fn claim(&mut self, system: usize) -> &mut CachedBuffers {
        let place = self.unclaimed.iter().position(|(owner, _)| *owner == system);
        self.claimed.push_back(place.and_then(|place| self.unclaimed.remove(place)).unwrap_or((system, None)));
        &mut self.claimed.back_mut().expect("it was just put there").1
    }

    /// Frees what this frame did not claim.
    pub fn end_frame(&mut self) {
        self.unclaimed.clear();
        std::mem::swap(&mut self.unclaimed, &mut self.claimed);
    }
}
