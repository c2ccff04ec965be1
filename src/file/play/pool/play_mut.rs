//! The controls of one play of a file.

use super::pool::Pool;
use crate::emit::{Burst, Pose};
use crate::file::error::{FileError, Result};
use crate::file::parameter::ParameterValue;
use crate::file::play::values;
use crate::{Error, PlayId};
use glam::{Vec3, Vec4};

/// The controls of one play, from [`Pool::play_mut`].
///
/// It has those of [the same type for composed effects](crate::PlayMut), and the file's parameters.
#[derive(Debug)]
pub struct PlayMut<'a> {
    pool: &'a mut Pool,
    id: PlayId,
}

impl Pool {
    /// The controls of one play. If it has finished or been removed, they do nothing.
    pub fn play_mut(&mut self, id: PlayId) -> PlayMut<'_> {
        PlayMut { pool: self, id }
    }
}

impl PlayMut<'_> {
    /// Sets a named parameter for this play alone. See [`Instance::set_parameter`](crate::file::Instance::set_parameter).
    ///
    /// While any play has its own value for a piece of the `update`, that piece is several times slower.
    pub fn set_parameter(&mut self, name: &str, value: impl Into<ParameterValue>) -> Result<(), FileError> {
        let change = values::checked(&self.pool.state.file.spec, name, value.into())?;
        Ok(self.slot().map_or(Ok(()), |_| self.pool.set_own_values(self.id, &mut [change]))?)
    }

    /// The value of a named parameter: its own, or else that of the pool.
    pub fn parameter(&self, name: &str) -> Result<ParameterValue, FileError> {
        let state = &self.pool.state;
        values::get(&state.file.spec, self.slot().map_or(&state.values, |slot| &state.plays[slot].values), name)
    }

    /// Starts each of its emitters that is not playing. It also ends a pause.
    pub fn activate(&mut self) {
        let Some(slot) = self.slot() else { return };
        let Pool { pool, state } = self.pool;
        state.plays[slot].timeline.activate(pool.age(slot), pool.is_playing(slot));
        self.inner().activate();
    }

    /// Stops its births and rebirths, so that it finishes when its particles have died. It also ends a pause.
    pub fn deactivate(&mut self) {
        let Some(slot) = self.slot() else { return };
        self.resume();
        self.warm();
        self.pool.state.plays[slot].timeline.deactivate(self.pool.pool.age(slot));
        self.inner().deactivate();
    }

    /// Removes its particles and trails, and starts again with the same seed and the file's prewarm.
    pub fn restart(&mut self) {
        if self.slot().is_some() {
            self.inner().restart();
            self.pool.begin(self.id);
        }
    }

    /// Removes it now, with its particles and trails. It is not reported as finished.
    pub fn remove(mut self) {
        if self.slot().is_some() {
            self.inner().remove();
            self.pool.forget(self.id);
        }
    }

    /// Simulates `seconds` of this play at once. The other plays are not stepped.
    pub fn prewarm(&mut self, seconds: f32) -> Result<(), Error> {
        let file = self.pool.state.file.clone();
        self.slot().map_or(Ok(()), |_| self.pool.prewarm(self.id, seconds, file.spec.rays()))
    }

    /// Moves all its emitters together. The next step spreads their births along the path.
    pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.inner().move_to(pose)
    }

    /// Moves all its emitters, with no births along the path.
    pub fn teleport(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.inner().teleport(pose)
    }

    /// Sets the velocity that its newborns inherit.
    pub fn set_velocity(&mut self, velocity: impl Into<Option<Vec3>>) -> Result<(), Error> {
        self.inner().set_velocity(velocity)
    }

    /// Stops its time until it is resumed. It is still drawn.
    pub fn pause(&mut self) {
        self.inner().pause();
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        self.inner().resume();
    }

    /// Removes its particles, queued bursts and trails. Its emitters keep playing.
    pub fn clear(&mut self) {
        self.warm();
        self.inner().clear();
    }

    /// Queues the burst in every system that no sub-emitter feeds. Its pose is relative to that of the play.
    pub fn burst_each(&mut self, burst: Burst) -> Result<(), Error> {
        self.warm();
        self.inner().burst_each(burst)
    }

    /// Multiplies the colour that it is drawn with by a linear colour.
    pub fn set_tint(&mut self, tint: impl Into<Vec4>) -> Result<(), Error> {
        self.inner().set_tint(tint)
    }

    /// Shows or hides it. A hidden play is still simulated.
    pub fn set_visible(&mut self, is_visible: bool) {
        self.inner().set_visible(is_visible);
    }

    /// Multiplies the rate of each of its emitters.
    pub fn set_throttle(&mut self, throttle: f32) -> Result<(), Error> {
        self.inner().set_throttle(throttle)
    }

    /// Multiplies its time.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        self.inner().set_time_scale(scale)
    }

    /// Replaces the seed of its later births. Plays with one seed give the same particles.
    pub fn reseed(&mut self, seed: u64) {
        self.inner().reseed(seed);
    }

    /// Runs the file's prewarm now if the play is still waiting for it, so that the next call comes after it.
    fn warm(&mut self) {
        let file = self.pool.state.file.clone();
        self.slot().into_iter().for_each(|slot| self.pool.warm(slot, file.spec.rays()));
    }

    fn slot(&self) -> Option<usize> {
        self.pool.pool.index_of(self.id)
    }

    fn inner(&mut self) -> crate::PlayMut<'_> {
        self.pool.pool.play_mut(self.id)
    }
}
