//! Saving a pool, and going back to it.

use super::pool::EffectPool;
use crate::Error;
use crate::system::snapshot::Copying;

/// A pool at one moment, with all its plays. Its events are not saved.
#[derive(Debug)]
pub struct PoolSnapshot(EffectPool);

impl EffectPool {
    /// Saves the pool. If you restore it and make the same calls, you get exactly the same particles and trails.
    pub fn snapshot(&self) -> Result<PoolSnapshot, Error> {
        self.copy(Copying::ToSave).map(PoolSnapshot)
    }

    /// Replaces this pool with the saved one. The ids of the saved plays work again, and later ids do nothing.
    pub fn restore(&mut self, snapshot: &PoolSnapshot) -> Result<(), Error> {
        *self = snapshot.0.copy(Copying::ToRun)?;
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
