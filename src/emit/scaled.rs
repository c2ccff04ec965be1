//! What scaling reads from emitters, and what it sets.

use super::density::Density;
use super::emitters::Emitters;
use super::live_emitter::LiveEmitter;
use super::{Span, State};
use glam::Vec3;
use std::ops::Range;

impl Emitters {
    pub fn set_density(&mut self, indices: Range<usize>, density: Density) {
        if self.list[indices.clone()].iter().any(|emitter| emitter.density != density) {
            self.active_mut(indices).iter_mut().for_each(|emitter| emitter.set_density(density));
        }
    }

    /// Sets that of all its emitters, of those that are added later, and of its bursts.
    pub fn set_whole_density(&mut self, density: Density) {
        self.density = density;
        self.set_density(0..self.len(), density);
    }

    /// How many there are, with those that have been removed.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The emitter at `index`, even if it has been removed.
    pub fn at(&self, index: usize) -> &LiveEmitter {
        &self.list[index]
    }

    /// Stops these emitters as [`deactivate`](Self::deactivate) does.
    pub fn deactivate_range(&mut self, indices: Range<usize>) {
        self.active_mut(indices).iter_mut().for_each(LiveEmitter::deactivate);
        self.draining = true;
    }

    /// The emitters that a group starts with, or else all that have not been removed.
    pub fn described(&self) -> impl Iterator<Item = &LiveEmitter> {
        let all = if self.groups.is_empty() { &self.list } else { &self.groups.pattern[..self.groups.size() - 1] };
        all.iter().filter(|emitter| emitter.serial != 0)
    }
}

impl LiveEmitter {
    /// About how many of its particles are alive at once, if they live for `life` seconds.
    ///
    /// It is taken to move one unit in a second.
    pub(crate) fn expected_particles(&self, life: f32) -> f32 {
        let life = f64::from(life).max(1e-6);
        let schedule = &self.emitter.schedule;
        let period = self.emitter.duration.map_or(schedule.end().unwrap_or(0.0).next_up().max(life), f64::from);
        let mut pulses = Vec::new();
        let mut span = Span { time: 0.0..period, distance: period, salt: 0, flow: 0.0, pulses: &mut pulses };
        schedule.births(&mut span);
        let loops_alive = (life / period).min(self.emitter.loops);
        let flow = span.flow * loops_alive;
        let pulsed: f64 = pulses.iter().map(|&(_, count)| f64::from(count)).sum();
        (flow + pulsed * loops_alive.max(1.0)) as f32
    }

    /// Where the game has put it, and its largest scale.
    pub(crate) fn place(&self) -> (Vec3, f32) {
        let pose = &self.path.target;
        (pose.position, pose.inner.scale.abs().max_element() * pose.outer.scale.abs().max_element())
    }

    /// Zero once it is removed.
    pub(crate) fn serial(&self) -> u64 {
        self.serial
    }

    /// Whether it is playing, even in a pause.
    pub(crate) fn is_playing(&self) -> bool {
        self.state == State::Playing
    }

    /// Whether it may have spawned.
    pub(crate) fn has_played(&self) -> bool {
        self.last_played != 0
    }
}
