//! Saving an instance, and going back to it.

use super::instance::{Instance, InstanceState};
use crate::{EffectSnapshot, Error};
use std::fmt;

/// An [`Instance`] at one moment, with its parameters and the version of the file that it played.
#[derive(Clone)]
pub struct InstanceSnapshot(EffectSnapshot, InstanceState);

impl Instance {
    /// Saves it, as [`Effect::snapshot`](crate::Effect::snapshot) does. CPU only.
    pub fn snapshot(&self) -> Result<InstanceSnapshot, Error> {
        Ok(InstanceSnapshot(self.effect.snapshot()?, self.state.clone()))
    }

    #[cfg(feature = "render")]
    pub(in crate::file) fn copy(&self) -> Result<Self, Error> {
        Ok(Self { effect: self.effect.copy(crate::system::snapshot::Copying::ToRun)?, state: self.state.clone() })
    }

    /// Replaces it with the saved instance. The same calls then give exactly the same particles and trails.
    pub fn restore(&mut self, snapshot: &InstanceSnapshot) -> Result<(), Error> {
        self.effect.restore(&snapshot.0)?;
        self.state = snapshot.1.clone();
        Ok(())
    }
}

impl fmt::Debug for InstanceSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("InstanceSnapshot").field(&self.0).finish()
    }
}
