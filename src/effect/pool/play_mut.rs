//! The controls of one play.

use super::play::PlayId;
use super::pool::EffectPool;
use crate::affect::Hit;
use crate::emit::birth_run::Tint;
use crate::emit::emitters::Emitters;
use crate::emit::live_emitter::checked_time_scale;
use crate::emit::{Burst, Pose};
use crate::{Error, check};
use glam::{Vec3, Vec4};
use std::fmt;

/// The controls of one play, from [`EffectPool::play_mut`].
///
/// They act as those of an [`Effect`](crate::Effect) do. If the pool no longer holds the play, they do nothing.
pub struct PlayMut<'a> {
    pool: &'a mut EffectPool,
    index: Option<usize>,
}

impl EffectPool {
    /// The controls of one play. If it has finished or been removed, they do nothing.
    pub fn play_mut(&mut self, id: PlayId) -> PlayMut<'_> {
        PlayMut { index: self.index_of(id), pool: self }
    }
}

impl PlayMut<'_> {
    /// Moves all its emitters together. The next step spreads their births along the path.
    pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.set_pose(pose.into(), false)
    }

    /// Like [`move_to`](Self::move_to), but nothing is born along the path.
    pub fn teleport(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        self.set_pose(pose.into(), true)
    }

    /// Gives a velocity to its bursts and emitters, as [`System::set_velocity`](crate::System::set_velocity) does.
    pub fn set_velocity(&mut self, velocity: impl Into<Option<Vec3>>) -> Result<(), Error> {
        let velocity = velocity.into();
        check::finite("the velocity", velocity.unwrap_or_default())?;
        self.change(|emitters, group| emitters.set_group_velocity(group, velocity));
        Ok(())
    }

    /// Stops its emitters, particles and trails until it is resumed. They are still drawn.
    pub fn pause(&mut self) {
        self.change(|emitters, group| emitters.pause_group(group, true));
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        self.change(|emitters, group| emitters.pause_group(group, false));
    }

    /// Starts each of its emitters that is not playing. It also ends a pause.
    pub fn activate(&mut self) {
        self.change(Emitters::activate_group);
        self.index.into_iter().for_each(|index| self.pool.notice_start(index));
    }

    /// Stops its births and rebirths, so that it finishes when its particles have died. It also ends a pause.
    pub fn deactivate(&mut self) {
        self.change(Emitters::deactivate_group);
        // An idle play would otherwise hold its place for ever.
        self.index.into_iter().for_each(|index| self.pool.slots[index].has_started = true);
    }

    /// Removes its particles and trails, and starts every emitter again with the same seed.
    pub fn restart(&mut self) {
        let Some(index) = self.index else { return };
        self.clear();
        self.change(Emitters::restart_group);
        self.pool.slots[index].age = 0.0;
        self.pool.slots[index].aged_at = self.pool.time;
        self.pool.notice_start(index);
    }

    /// Removes its particles, queued bursts and trails now, with no death policy or event. Its emitters keep playing.
    pub fn clear(&mut self) {
        self.index.into_iter().for_each(|index| self.pool.shared.clear_group(index));
    }

    /// Queues the same burst in each system that is not the child of a link. Its pose is relative to that of the play.
    pub fn burst_each(&mut self, burst: Burst) -> Result<(), Error> {
        burst.birth_run(None)?;
        let Some(index) = self.index else { return Ok(()) };
        for simulation in self.pool.shared.roots_mut() {
            let (due, run) = simulation.emitters.group_burst_run(index, burst)?;
            simulation.emitters.enqueue(due, run);
            simulation.start();
        }
        self.pool.slots[index].has_started = true;
        Ok(())
    }

    /// Simulates `seconds` of this play at once, as [`System::prewarm`](crate::System::prewarm) does.
    ///
    /// The other plays are not stepped.
    pub fn prewarm(&mut self, seconds: f32) -> Result<(), Error> {
        self.pool.prewarm_play(self.index, seconds, |spare| spare.prewarm(seconds))
    }

    /// Like [`prewarm`](Self::prewarm), with a ray query as in [`EffectPool::step_with_rays`].
    pub fn prewarm_with_rays(
        &mut self,
        seconds: f32,
        rays: impl Fn(Vec3, Vec3) -> Option<Hit> + Sync,
    ) -> Result<(), Error> {
        self.pool.prewarm_play(self.index, seconds, |spare| spare.prewarm_with_rays(seconds, &rays))
    }

    /// Multiplies the colour that it is drawn with by `tint`, a linear colour. That includes living particles and trails.
    ///
    /// The particles keep their own colours. A [`Color8`](crate::parts::Color8) cannot be drawn brighter than white.
    pub fn set_tint(&mut self, tint: impl Into<Vec4>) -> Result<(), Error> {
        let tint = Tint::checked(tint.into())?.linear.into();
        self.change(|emitters, group| emitters.groups.set_tint(group, tint));
        Ok(())
    }

    /// Shows or hides its particles and trails. A hidden play is still simulated, and still counts in the bounds.
    pub fn set_visible(&mut self, is_visible: bool) {
        self.change(|emitters, group| emitters.groups.set_hidden(group, !is_visible));
    }

    /// Multiplies the rate of each of its emitters. Pulses, bursts and links are not changed.
    pub fn set_throttle(&mut self, throttle: f32) -> Result<(), Error> {
        check::non_negative("the throttle", throttle)?;
        self.change(|emitters, group| emitters.set_group_throttle(group, throttle));
        Ok(())
    }

    /// Multiplies its time, as [`EmitterMut::set_time_scale`](crate::EmitterMut::set_time_scale) does.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        let scale = checked_time_scale(scale)?;
        self.change(|emitters, group| emitters.set_group_time_scale(group, scale));
        Ok(())
    }

    /// Replaces the seed of its later births.
    ///
    /// In systems with the [`Seed`](crate::parts::Seed) part, plays with one seed give the same particles.
    pub fn reseed(&mut self, seed: u64) {
        let Some(index) = self.index else { return };
        for (system, emitters) in (0..).zip(self.pool.shared.emitters_mut()) {
            emitters.reseed_group(index, seed, system);
        }
    }

    /// Removes it now, with its particles and trails. It is not reported as finished.
    ///
    /// To let its particles die first, [`deactivate`](Self::deactivate) it instead.
    pub fn remove(mut self) {
        self.clear();
        self.index.into_iter().for_each(|index| self.pool.release(index));
    }

    /// Sets a checked throttle for one of its emitters, which multiplies that of the play.
    ///
    /// `system` and `emitter` count in the order in which they were added. An index past the end does nothing.
    pub(crate) fn set_emitter_throttle(&mut self, system: usize, emitter: usize, throttle: f32) {
        if let Some((group, emitters)) = self.index.zip(self.pool.shared.emitters_mut().nth(system)) {
            emitters.set_throttle_in_group(group, emitter, throttle);
        }
    }

    fn set_pose(&mut self, pose: Pose, teleport: bool) -> Result<(), Error> {
        let pose = pose.checked()?;
        let Some(index) = self.index else { return Ok(()) };
        for simulation in self.pool.shared.simulations_mut() {
            let how = simulation.way_to_move(teleport);
            simulation.emitters.move_group(index, pose, how);
        }
        Ok(())
    }

    /// Calls `change` with the emitters of each system, and the index of its group.
    fn change(&mut self, mut change: impl FnMut(&mut Emitters, usize)) {
        if let Some(index) = self.index {
            self.pool.shared.emitters_mut().for_each(|emitters| change(emitters, index));
        }
    }
}

impl fmt::Debug for PlayMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlayMut").field("index", &self.index).finish_non_exhaustive()
    }
}
