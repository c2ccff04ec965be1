//! Giving a running instance a new version of its file.

use super::carry::{can_carry, carry_particles};
use super::instance::Instance;
use super::timeline::Action;
use super::values;
use crate::Error;
use crate::emit::State;
use crate::file::EffectFile;
use crate::file::error::{FileError, Result};

impl Instance {
    /// Makes it play `file`. It keeps its pose, time, life cycle, seed and settings, and the parameters that the game
    /// has set if the new file can take them.
    ///
    /// On the CPU it keeps its living particles too, unless the new file has other systems, another number of
    /// emitters, other times for those, a lower capacity or a part that they lack.
    /// Otherwise the new file is replayed to the same time.
    /// Trails start again, and a replay does not repeat bursts.
    ///
    /// ```
    /// use motes::file::EffectFile;
    /// use motes::prelude::*;
    ///
    /// let file = |rate| format!("(version: 1, systems: [(emitters: [(rate: {rate})], birth: [lifetime(9)])])");
    /// let mut smoke = EffectFile::from_bytes(file(10).as_bytes())?.spawn(Vec3::ZERO)?;
    /// smoke.step(1.0)?;
    /// smoke.reload(&EffectFile::from_bytes(file(100).as_bytes())?)?;
    /// smoke.step(1.0)?;
    /// assert_eq!(smoke.counters().alive, 110);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the new file cannot be spawned where this instance runs. The instance is then unchanged.
    pub fn reload(&mut self, file: &EffectFile) -> Result<(), FileError> {
        *self = self.successor(file).map_err(|error| error.in_file(&file.loaded.name))?;
        Ok(())
    }

    fn successor(&self, file: &EffectFile) -> Result<Self> {
        let (old, file) = (&self.state, &file.loaded);
        let mut new = Self::new(file, &old.choices)?;
        let carried = values::carried(&old.file.spec, &old.values, old.given, &file.spec);
        values::set_carried(carried, |changes| new.set_values(changes));
        new.state.timeline = old.timeline;
        match old.keys.on_cpu() {
            Some(keys) if can_carry(&old.file.spec, &file.spec) && new.effect.can_adopt(&self.effect) => {
                new.state.origin = old.origin;
                // The emitters take over the old ids.
                new.state.emitters.clone_from(&old.emitters);
                new.effect.adopt(&self.effect);
                carry_particles(&self.effect, &mut new.effect, keys);
                new.effect.keep_sleepers(&self.effect, true);
                new.apply(values::ALL)?;
            }
            _ => new.replay(self)?,
        }
        Ok(new)
    }

    fn replay(&mut self, old: &Self) -> Result<(), Error> {
        self.shift_origin(old.state.origin)?;
        self.effect.start_like(&old.effect)?;
        for action in old.state.timeline.actions(old.effect.time()) {
            match action {
                Action::Activate => self.effect.activate(),
                Action::Deactivate => self.effect.deactivate(),
                Action::Simulate(seconds) => self.effect.replay(seconds, self.state.file.spec.rays()),
            }
        }
        if old.effect.is_asleep() {
            // Scaling may have ended it, which the timeline does not know.
            if !old.effect.is_playing() {
                self.effect.deactivate();
            }
            self.effect.clear();
            self.effect.keep_sleepers(&old.effect, false);
        }
        // The first step finds that it has finished, and the second keeps that from being reported again.
        if old.state() == State::Finished {
            self.step(0.0).and(self.step(0.0))?;
        }
        self.effect.pace_like(&old.effect);
        Ok(())
    }
}
