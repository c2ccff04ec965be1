//! Starting and stepping the plays of a pool, and controlling them all together.

use super::pool::Pool;
use crate::affect::{Hit, Solids};
use crate::effect::reload::GameRays;
use crate::emit::{Pose, State};
use crate::file::play::timeline::Timeline;
use crate::file::play::values;
use crate::scaling::Scalable;
use crate::scaling::host::{Host, OwnRays};
use crate::sim::simulation::check_dt;
use crate::{Bounds, Counters, Error, PlayId};
use glam::{Vec3, Vec4};

#[cfg(doc)]
use crate::EffectPool;

impl Pool {
    /// Starts the effect at `pose`, with a new seed. See [`EffectPool::play`].
    ///
    /// The file's prewarm runs in the next step, so it uses the seed and the parameters that you set until then.
    /// A call that depends on it, such as `burst` or `deactivate`, runs it sooner.
    pub fn play(&mut self, pose: impl Into<Pose>) -> Result<PlayId, Error> {
        let id = self.pool.play(pose)?;
        self.begin(id);
        self.apply_to_play(id, values::ALL)?;
        Ok(id)
    }

    /// Simulates `dt` seconds in every play. See [`EffectPool::step`].
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        let file = self.state.file.clone();
        self.step_with(dt, file.spec.rays())
    }

    /// Simulates `dt` seconds, with this ray query in place of the one that the file names.
    pub fn step_with_rays(&mut self, dt: f32, rays: impl Fn(Vec3, Vec3) -> Option<Hit> + Sync) -> Result<(), Error> {
        self.step_with(dt, Some(&rays))
    }

    /// Makes `origin` the new origin of the world. See [`EffectPool::shift_origin`].
    pub fn shift_origin(&mut self, origin: impl Into<Vec3>) -> Result<(), Error> {
        let origin = origin.into();
        self.pool.shift_origin(origin)?;
        self.state.origin += origin;
        Ok(())
    }

    /// Gives the game's solids to each `collide_world`. See [`EffectPool::set_world`].
    pub fn set_world(&mut self, solids: &Solids) -> Result<(), Error> {
        self.pool.set_world(solids)?;
        self.state.choices.set_world(solids, self.state.origin);
        Ok(())
    }

    /// Whether the file's `scaling` has culled a play.
    pub fn is_asleep(&self, id: PlayId) -> bool {
        self.pool.is_asleep(id)
    }

    /// How many plays it can hold.
    pub fn capacity(&self) -> usize {
        self.pool.capacity()
    }

    /// How many plays it holds.
    pub fn len(&self) -> usize {
        self.pool.len()
    }

    /// Whether it holds no play.
    pub fn is_empty(&self) -> bool {
        self.pool.is_empty()
    }

    /// The plays that it holds.
    pub fn plays(&self) -> impl Iterator<Item = PlayId> {
        self.pool.plays()
    }

    /// The plays that finished in the last step.
    pub fn finished(&self) -> &[PlayId] {
        self.pool.finished()
    }

    /// The stage that a play has reached in its life cycle. See [`EffectPool::state`].
    pub fn state(&self, id: PlayId) -> State {
        self.pool.state(id)
    }

    /// Stops the time of every play. See [`EffectPool::pause`].
    pub fn pause(&mut self) {
        self.pool.pause();
    }

    /// Ends the pause of the pool. See [`EffectPool::resume`].
    pub fn resume(&mut self) {
        self.pool.resume();
    }

    /// Multiplies the `dt` of later steps. See [`EffectPool::set_time_scale`].
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        self.pool.set_time_scale(scale)
    }

    /// Multiplies every rate. See [`EffectPool::set_throttle`].
    pub fn set_throttle(&mut self, throttle: f32) -> Result<(), Error> {
        self.pool.set_throttle(throttle)
    }

    /// Multiplies the colour of all its draws. See [`EffectPool::set_tint`].
    pub fn set_tint(&mut self, tint: impl Into<Vec4>) -> Result<(), Error> {
        self.pool.set_tint(tint)
    }

    /// The box around its particles, if it has any. See [`EffectPool::bounds`].
    pub fn bounds(&self) -> Option<Bounds> {
        self.pool.bounds()
    }

    /// The sums of the counters of all its plays. See [`EffectPool::counters`].
    pub fn counters(&self) -> Counters {
        self.pool.counters()
    }

    /// Records that a play has been started or restarted.
    pub(super) fn begin(&mut self, id: PlayId) {
        let play = &mut self.state.plays[id.index];
        play.id = Some(id);
        play.timeline = Timeline::default();
        play.is_cold = self.state.file.spec.prewarm > 0.0;
        self.state.has_cold_plays |= play.is_cold;
    }

    /// Simulates `seconds` of a play that the pool holds, with its own parameters.
    pub(super) fn prewarm(&mut self, id: PlayId, seconds: f32, rays: Option<GameRays<'_>>) -> Result<(), Error> {
        self.prepare_prewarm(id)?;
        match rays {
            Some(rays) => self.pool.play_mut(id).prewarm_with_rays(seconds, rays),
            None => self.pool.play_mut(id).prewarm(seconds),
        }
    }

    fn step_with(&mut self, dt: f32, rays: Option<GameRays<'_>>) -> Result<(), Error> {
        check_dt(dt)?;
        if std::mem::take(&mut self.state.has_cold_plays) {
            (0..self.capacity()).for_each(|slot| self.skip_prewarm_if_asleep(slot));
            if self.pool.prewarms_in_place() {
                self.warm_together();
            }
            (0..self.capacity()).for_each(|slot| self.warm(slot, rays));
        }
        match rays {
            Some(rays) => self.pool.step_with_rays(dt, rays)?,
            None => self.pool.step(dt)?,
        }
        (0..self.pool.finished().len()).for_each(|nth| self.forget(self.pool.finished()[nth]));
        Ok(())
    }

    /// A sleeper catches up when it wakes, so it needs only the time of the file's prewarm.
    fn skip_prewarm_if_asleep(&mut self, slot: usize) {
        let play = &mut self.state.plays[slot];
        if play.is_cold && play.id.is_some_and(|id| self.pool.is_asleep(id)) {
            play.is_cold = false;
            self.pool.skip_time(slot, self.state.file.spec.prewarm.into());
        }
    }

    /// Runs the file's prewarm once, for all the new plays that are waiting for it.
    fn warm_together(&mut self) {
        let is_ready = |&slot: &usize| {
            let play = &self.state.plays[slot];
            play.id.is_some() && play.is_cold && !self.pool.is_play_paused(slot) && self.pool.age(slot) == 0.0
        };
        let (slots, seconds) = (Vec::from_iter((0..self.capacity()).filter(is_ready)), self.state.file.spec.prewarm);
        slots.iter().for_each(|&slot| self.state.plays[slot].is_cold = false);
        self.pool.prewarm_plays(&slots, seconds, |effect| effect.prewarm(seconds)).expect("the time has been checked");
    }

    /// Runs the file's prewarm for the play in `slot`, if that is waiting for it.
    pub(super) fn warm(&mut self, slot: usize, rays: Option<GameRays<'_>>) {
        let play = &mut self.state.plays[slot];
        let Some(id) = play.id.filter(|_| play.is_cold) else { return };
        // A paused play cannot be prewarmed, so it waits.
        play.is_cold = self.pool.is_play_paused(slot);
        self.state.has_cold_plays |= play.is_cold;
        self.prewarm(id, self.state.file.spec.prewarm, rays).expect("the time and the values have been checked");
    }
}

impl Scalable for Pool {
    fn host(&mut self) -> &mut dyn Host {
        &mut self.pool
    }

    fn own_rays(&self) -> Option<OwnRays> {
        self.state.file.spec.rays.clone()
    }
}
