//! The buffers that a renderer holds for the GPU systems that it draws.
//!
//! The system does not own them, because another view may draw the same system in the same submit.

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
    /// The buffers that a draw of `system` used in the last frame. Several draws of one system claim theirs in order.
    pub fn claim(&mut self, system: usize) -> &mut CachedBuffers {
        let index = self.unclaimed.iter().position(|(owner, _)| *owner == system);
        self.claimed.push_back(index.and_then(|index| self.unclaimed.remove(index)).unwrap_or((system, None)));
        &mut self.claimed.back_mut().expect("it was just put there").1
    }

    /// Frees what this frame did not claim.
    pub fn end_frame(&mut self) {
        self.unclaimed.clear();
        std::mem::swap(&mut self.unclaimed, &mut self.claimed);
    }
}
