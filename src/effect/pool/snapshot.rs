//! Saving a pool, and going back to it.

use super::pool::EffectPool;
use crate::Error;
use crate::system::snapshot::Copying;
use std::fmt;
use std::sync::Arc;

/// A pool at one moment, with all its plays. Its events are not saved.
///
/// Clones share their memory.
#[derive(Clone)]
pub struct PoolSnapshot(Arc<EffectPool>);

impl EffectPool {
    /// Saves the pool. If you restore it and make the same calls, you get exactly the same particles and trails.
    pub fn snapshot(&self) -> Result<PoolSnapshot, Error> {
        self.copy(Copying::ToSave).map(|copy| PoolSnapshot(copy.into()))
    }

    /// Replaces this pool with the saved one. The ids of the saved plays work again, and later ids do nothing.
    pub fn restore(&mut self, snapshot: &PoolSnapshot) -> Result<(), Error> {
        // The spare systems of both are then as large too, because they are the same with room for one play.
        let fits = self.capacity() == snapshot.0.capacity() && snapshot.0.shared.is_as_large_as(&self.shared);
        let mut copy = snapshot.0.copy(Copying::to_restore(fits))?;
        if fits {
            copy.shared.take_memory(&mut self.shared);
            copy.spare.iter_mut().zip(&mut self.spare).for_each(|(new, old)| new.take_memory(old));
        }
        *self = copy;
        Ok(())
    }

    fn copy(&self, copying: Copying) -> Result<Self, Error> {
        Ok(Self {
            shared: self.shared.copy(copying)?,
            spare: self.spare.as_ref().map(|spare| spare.copy(copying)).transpose()?,
            slots: self.slots.clone(),
            free: self.free.clone(),
            finished: self.finished.clone(),
            started: self.started,
            time: self.time,
        })
    }
}

impl fmt::Debug for PoolSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PoolSnapshot")
            .field("plays", &self.0.len())
            .field("counters", &self.0.counters())
            .finish_non_exhaustive()
    }
}
