//! The named parameters of a pool, and those that its plays have set for themselves.

use super::pool::Pool;
use crate::file::error::{FileError, Result};
use crate::file::parameter::ParameterValue;
use crate::file::play::values::{self, Change};
use crate::{Error, PlayId};

impl Pool {
    /// Sets a named parameter for every play that has not set its own, and for later plays.
    ///
    /// See [`Instance::set_parameter`](crate::file::Instance::set_parameter).
    pub fn set_parameter(&mut self, name: &str, value: impl Into<ParameterValue>) -> Result<(), FileError> {
        Ok(self.set_values(&mut [values::checked(&self.state.file.spec, name, value.into())?])?)
    }

    /// The value of a named parameter, for the plays that have not set their own.
    pub fn parameter(&self, name: &str) -> Result<ParameterValue, FileError> {
        values::get(&self.state.file.spec, &self.state.values, name)
    }

    /// If a piece refuses any of them, all are undone and `changes` is as it was.
    pub(super) fn set_values(&mut self, changes: &mut [Change]) -> Result<(), Error> {
        let changed = values::exchange(&mut self.state.values, changes);
        if let Err(error) = self.apply_to_all(changes, changed) {
            values::exchange(&mut self.state.values, changes);
            return self.apply_to_all(changes, changed).and(Err(error));
        }
        self.state.given |= changed;
        Ok(())
    }

    /// Like [`set_values`](Self::set_values), for a play that the pool holds.
    pub(super) fn set_own_values(&mut self, id: PlayId, changes: &mut [Change]) -> Result<(), Error> {
        let play = &mut self.state.plays[id.index];
        let (changed, given) = (values::exchange(&mut play.values, changes), play.given);
        play.given |= changed;
        self.apply_to_play(id, changed).or_else(|error| {
            let play = &mut self.state.plays[id.index];
            values::exchange(&mut play.values, changes);
            play.given = given;
            self.apply_to_play(id, changed).and(Err(error))
        })
    }

    /// Gives the slot of a play that has ended the values of the pool again.
    pub(super) fn forget(&mut self, id: PlayId) {
        let play = &mut self.state.plays[id.index];
        let changed = std::mem::take(&mut play.given);
        play.id = None;
        play.values.copy_from_slice(&self.state.values);
        if changed != 0 {
            self.apply_to_play(id, changed).expect("the values of the pool have been checked");
        }
    }

    /// Gives the `changed` parameters of one play to its own copies of the pieces, and to its emitters.
    pub(super) fn apply_to_play(&mut self, id: PlayId, changed: u64) -> Result<(), Error> {
        let Self { pool, state } = self;
        let (spec, play) = (&state.file.spec, &state.plays[id.index]);
        let reading = spec.reading(&play.values);
        for (step, &system) in spec.order.iter().enumerate() {
            let simulation = state.keys.simulation_mut(&mut pool.shared, system);
            values::with_policies(simulation, |it| it.assign_play(id.index, changed, play.given, &reading))?;
            values::each_throttle(spec, system, changed, &reading, |emitter, throttle| {
                pool.play_mut(id).set_emitter_throttle(step, emitter, throttle);
            })?;
        }
        Ok(())
    }

    /// Gives the values of one play to the systems in which it is prewarmed.
    pub(super) fn prepare_prewarm(&mut self, id: PlayId) -> Result<(), Error> {
        let reading = self.state.file.spec.reading(&self.state.plays[id.index].values);
        let mut spares = self.pool.spare.iter_mut().flat_map(crate::Effect::simulations_mut);
        spares.try_for_each(|simulation| values::with_policies(simulation, |it| it.assign(values::ALL, &reading)))
    }

    /// Gives the pool's values at the indices of `changes` to the shared pieces, and to the plays.
    fn apply_to_all(&mut self, changes: &[Change], changed: u64) -> Result<(), Error> {
        let reading = self.state.file.spec.reading(&self.state.values);
        for system in 0..self.state.file.spec.systems.len() {
            let simulation = self.state.keys.simulation_mut(&mut self.pool.shared, system);
            values::with_policies(simulation, |it| it.assign(changed, &reading))?;
            // A throttle is checked even while no play uses it.
            values::each_throttle(&self.state.file.spec, system, changed, &reading, |_, _| {})?;
        }
        for slot in 0..self.state.plays.len() {
            let play = &mut self.state.plays[slot];
            for &(index, _) in changes.iter().filter(|(index, _)| play.given >> index & 1 == 0) {
                play.values[index] = self.state.values[index];
            }
            if let Some(id) = play.id.filter(|_| play.given != 0 || self.state.throttled & changed != 0) {
                self.apply_to_play(id, changed)?;
            }
        }
        Ok(())
    }
}
