//! Giving a running pool a new version of its file.

use super::pool::{Play, Pool};
use crate::Error;
use crate::file::EffectFile;
use crate::file::error::{FileError, Result};
use crate::file::play::carry::{can_carry, carry_particles};
use crate::file::play::timeline::Action;
use crate::file::play::values;

impl Pool {
    /// Makes every play go on with `file`, as [`Instance::reload`](crate::file::Instance::reload) does.
    ///
    /// The ids of the plays still work.
    ///
    /// # Errors
    /// If the new file cannot fill a pool of this size. The pool is then unchanged.
    pub fn reload(&mut self, file: &EffectFile) -> Result<(), FileError> {
        *self = self.successor(file).map_err(|error| error.in_file(&file.loaded.name))?;
        Ok(())
    }

    fn successor(&self, file: &EffectFile) -> Result<Self> {
        let (old, file) = (&self.state, &file.loaded);
        let mut new = Self::new(file, &old.choices, self.capacity())?;
        let carried = values::carried(&old.file.spec, &old.values, old.given, &file.spec);
        values::set_carried(carried, |changes| new.set_values(changes));
        if let Some(keys) = old.keys.on_cpu()
            && can_carry(&old.file.spec, &file.spec)
            && new.pool.shared.can_adopt(&self.pool.shared)
        {
            new.state.origin = old.origin;
            new.pool.adopt(&self.pool);
            carry_particles(&self.pool.shared, &mut new.pool.shared, keys);
            new.pool.keep_sleepers(&self.pool, true);
            new.take_plays(self)?;
        } else {
            new.shift_origin(old.origin)?;
            new.pool.start_like(&self.pool, file.spec.rays())?;
            new.take_plays(self)?;
            new.replay(self)?;
            new.pool.keep_sleepers(&self.pool, false);
        }
        Ok(new)
    }

    /// Takes what the game has set for each play of `old`. The effect pool must have those plays already.
    fn take_plays(&mut self, old: &Self) -> Result<(), Error> {
        let file = self.state.file.clone();
        self.state.has_cold_plays = old.state.has_cold_plays;
        for id in old.plays() {
            let Play { given, ref values, timeline, is_cold, .. } = old.state.plays[id.index];
            self.state.plays[id.index] =
                Play { id: Some(id), given: 0, values: self.state.values.clone(), timeline, is_cold };
            self.apply_to_play(id, values::ALL)?;
            let carried = values::carried(&old.state.file.spec, values, given, &file.spec);
            values::set_carried(carried, |changes| self.set_own_values(id, changes));
        }
        Ok(())
    }

    fn replay(&mut self, old: &Self) -> Result<(), Error> {
        for id in old.plays() {
            self.prepare_prewarm(id)?;
            for action in old.state.plays[id.index].timeline.actions(old.pool.age(id.index)) {
                match action {
                    Action::Activate => self.pool.play_mut(id).activate(),
                    Action::Deactivate => self.pool.play_mut(id).deactivate(),
                    Action::Simulate(seconds) if old.is_asleep(id) => self.pool.skip_time(id.index, seconds),
                    Action::Simulate(seconds) => self.pool.replay(id, seconds, self.state.file.spec.rays())?,
                }
            }
        }
        self.pool.pace_like(&old.pool)
    }
}
