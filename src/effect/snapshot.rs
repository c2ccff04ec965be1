//! Saving an effect, and going back to it.

use crate::system::snapshot::Copying;
use crate::{Effect, Error};

/// An effect at one moment: its systems, links, materials and trails. Its events are not saved.
#[derive(Debug)]
pub struct EffectSnapshot(Effect);

impl Effect {
    /// Saves the effect. If you restore it and take the same steps, you get exactly the same particles and trails.
    ///
    /// ```
    /// use motes::prelude::*;
    ///
    /// let mut fire = Effect::new();
    /// let flames = fire.add(System::<Parts![Pos]>::builder(100).build()?);
    /// fire[flames].add_emitter(Emitter::new(Rate(10.0)))?;
    /// fire.step(1.0)?;
    ///
    /// let saved = fire.snapshot()?;
    /// fire.step(1.0)?;
    /// fire.restore(&saved)?;
    /// assert_eq!(fire[flames].len(), 10);
    /// # Ok::<(), motes::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Unsupported`] if one of its systems is on the GPU, or [`Error::OutOfMemory`].
    pub fn snapshot(&self) -> Result<EffectSnapshot, Error> {
        self.copy(Copying::ToSave).map(EffectSnapshot)
    }

    /// Replaces this effect with the saved one. The saved keys and emitter ids work again.
    ///
    /// Systems, links, materials and trails that were added after the snapshot are removed.
    pub fn restore(&mut self, snapshot: &EffectSnapshot) -> Result<(), Error> {
        *self = snapshot.0.copy(Copying::ToRun)?;
        Ok(())
    }

    pub(crate) fn copy(&self, copying: Copying) -> Result<Self, Error> {
        let unsupported = || Error::Unsupported { name: "a snapshot", needs: "every system to be on the CPU" };
        let systems = self.systems.iter().map(|system| system.on_cpu().ok_or_else(unsupported)?.copy(copying));
        Ok(Self {
            systems: systems.collect::<Result<_, _>>()?,
            links: self.links.clone(),
            #[cfg(feature = "render")]
            draw_list: self.draw_list.clone(),
            world: self.world.clone(),
            sites: self.sites.clone(),
            ..*self
        })
    }
}
