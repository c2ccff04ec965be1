//! Saving an effect, and going back to it.

use crate::system::snapshot::Copying;
use crate::{Effect, Error};
use std::fmt;
use std::sync::Arc;

/// An effect at one moment: its systems, links, materials and trails. Its events are not saved.
///
/// Clones share their memory.
#[derive(Clone)]
pub struct EffectSnapshot(Arc<Effect>);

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
        self.copy(Copying::ToSave).map(|copy| EffectSnapshot(copy.into()))
    }

    /// Replaces this effect with the saved one. The saved keys and emitter ids work again.
    ///
    /// Systems, links, materials and trails that were added after the snapshot are removed.
    pub fn restore(&mut self, snapshot: &EffectSnapshot) -> Result<(), Error> {
        let fits = snapshot.0.is_as_large_as(self);
        let mut copy = snapshot.0.copy(Copying::to_restore(fits))?;
        if fits {
            copy.take_memory(self);
        }
        *self = copy;
        Ok(())
    }

    pub(crate) fn is_as_large_as(&self, other: &Self) -> bool {
        let mut pairs = self.systems.iter().zip(&other.systems);
        self.systems.len() == other.systems.len()
            && pairs.all(|(own, other)| own.on_cpu().is_some_and(|own| own.is_as_large_as(&**other)))
    }

    /// `old` must be [as large](Self::is_as_large_as), and is useless afterwards.
    pub(crate) fn take_memory(&mut self, old: &mut Self) {
        for (own, old) in self.systems.iter_mut().zip(&mut old.systems) {
            own.on_cpu_mut().expect("a copy is on the CPU").take_memory(&mut **old);
        }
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

impl fmt::Debug for EffectSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EffectSnapshot").field("counters", &self.0.counters()).finish_non_exhaustive()
    }
}
