//! Saving a pool, and going back to it.

use super::pool::{Pool, PoolState};
use crate::Error;
use std::fmt;

/// A [`Pool`] at one moment, with its plays, their parameters and the version of the file that they played.
#[derive(Clone)]
pub struct PoolSnapshot(crate::PoolSnapshot, PoolState);

impl Pool {
    /// Saves it, as [`EffectPool::snapshot`](crate::EffectPool::snapshot) does.
    pub fn snapshot(&self) -> Result<PoolSnapshot, Error> {
        Ok(PoolSnapshot(self.pool.snapshot()?, self.state.clone()))
    }

    /// Replaces it with the saved pool. The ids of the saved plays work again, and later ids do nothing.
    pub fn restore(&mut self, snapshot: &PoolSnapshot) -> Result<(), Error> {
        self.pool.restore(&snapshot.0)?;
        self.state = snapshot.1.clone();
        Ok(())
    }
}

impl fmt::Debug for PoolSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PoolSnapshot").field(&self.0).finish()
    }
}
