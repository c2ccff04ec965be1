//! What effect files need to give each play its own parameters, and to rebuild a pool with its ids intact.

use super::play::PlayId;
use super::pool::EffectPool;
use crate::Error;
use crate::effect::reload::GameRays;
use crate::emit::group::Group;

impl EffectPool {
    /// How many values of `Owner` each play has in a system. A particle's play has the index `(Owner - 1) / size`.
    pub(crate) fn group_size(&self, system: usize) -> usize {
        self.shared.systems[system].simulation().emitters.groups.size()
    }

    /// Whether any emitter of the play with this index is playing, even in a pause.
    pub(crate) fn is_playing(&self, index: usize) -> bool {
        self.shared.is_group_playing(index)
    }

    /// Whether the play with this index has been paused by itself.
    pub(crate) fn is_play_paused(&self, index: usize) -> bool {
        self.shared.group(index).paused
    }

    /// Starts the plays of `old` again, with their ids, poses, seeds, tints and throttles. It must have no plays.
    pub(crate) fn start_like(&mut self, old: &Self, rays: Option<GameRays<'_>>) -> Result<(), Error> {
        self.shared.start_like(&old.shared)?;
        self.spare.iter_mut().zip(&old.spare).try_for_each(|(new, old)| new.start_like(old))?;
        self.shared.replay(old.shared.time(), rays);
        for id in old.plays() {
            let Group { pose, velocity, seed, tint, is_hidden, throttle, .. } = *old.shared.group(id.index);
            self.start(id, pose);
            let mut play = self.play_mut(id);
            play.reseed(seed);
            play.set_visible(!is_hidden);
            play.set_velocity(velocity).and(play.set_tint(tint)).and(play.set_throttle(throttle))?;
        }
        self.free.clone_from(&old.free);
        self.started = old.started;
        Ok(())
    }

    /// Like [`Effect::replay`](crate::Effect::replay), for one play.
    pub(crate) fn replay(&mut self, id: PlayId, seconds: f64, rays: Option<GameRays<'_>>) -> Result<(), Error> {
        self.prewarm_play(self.index_of(id), seconds.max(0.0) as f32, |spare| {
            spare.replay(seconds, rays);
            Ok(())
        })
    }

    /// Takes the time scales and the pauses of `old` and its plays, after a replay.
    pub(crate) fn pace_like(&mut self, old: &Self) -> Result<(), Error> {
        self.shared.pace_like(&old.shared);
        for id in old.plays() {
            let Group { time_scale, paused, .. } = *old.shared.group(id.index);
            self.slots[id.index].has_started |= old.slots[id.index].has_started;
            let mut play = self.play_mut(id);
            play.set_time_scale(time_scale)?;
            if paused {
                play.pause();
            }
        }
        Ok(())
    }

    /// Takes over the plays of `old`, with their ids and the running state of their emitters.
    ///
    /// It takes no particles or trails. Add the particles afterwards, with the `Owner` that they had.
    pub(crate) fn adopt(&mut self, old: &Self) {
        self.shared.adopt(&old.shared);
        self.spare.iter_mut().zip(&old.spare).for_each(|(new, old)| new.adopt(old));
        // The new emitters may have another throttle or time scale of their own.
        for index in old.plays().map(|id| id.index) {
            let Group { throttle, time_scale, .. } = *old.shared.group(index);
            for emitters in self.shared.emitters_mut() {
                emitters.set_group_throttle(index, throttle);
                emitters.set_group_time_scale(index, time_scale);
            }
        }
        self.slots.clone_from(&old.slots);
        self.time = old.time;
        self.shared.sites.iter_mut().for_each(|sites| old.plays().for_each(|id| sites.start(id.index)));
        self.free.clone_from(&old.free);
        self.started = old.started;
    }
}
