//! Taking the place of another effect, when its file is loaded again.

use crate::affect::Hit;
use crate::affect::collide::rays::ray_query;
use crate::emit::State;
use crate::lanes::context::RayQuery;
use crate::sim::clock::replay_frames;
use crate::sim::simulation::Simulation;
use crate::{Effect, Error};
use glam::Vec3;

pub(crate) type GameRays<'a> = &'a (dyn Fn(Vec3, Vec3) -> Option<Hit> + Sync + 'a);

/// Every effect here has at least one system.
impl Effect {
    /// Whether the two have as many systems and emitters.
    pub(crate) fn can_adopt(&self, old: &Self) -> bool {
        self.systems.len() == old.systems.len()
            && self.simulations().zip(old.simulations()).all(|(new, old)| new.can_adopt(old))
    }

    /// Goes on from where `old` is. It takes no particles or trails.
    pub(crate) fn adopt(&mut self, old: &Self) {
        self.simulations_mut().zip(old.simulations()).for_each(|(new, old)| new.adopt(old));
        Self { pose: self.pose, velocity: self.velocity, tint: self.tint, throttle: self.throttle, .. } = *old;
    }

    /// Takes the pose, velocity, tint and throttle of `old`, before a replay.
    pub(crate) fn start_like(&mut self, old: &Self) -> Result<(), Error> {
        // Bursts are not replayed, but an effect that has had one must still finish.
        if old.state() != State::Idle {
            self.simulations_mut().for_each(Simulation::start);
        }
        Self { tint: self.tint, throttle: self.throttle, .. } = *old;
        old.systems[0].simulation().pose().map_or(Ok(()), |pose| self.teleport(pose))?;
        old.velocity.map_or(Ok(()), |velocity| self.set_velocity(velocity))
    }

    /// Takes the time scale and the pause of `old`, after a replay.
    pub(crate) fn pace_like(&mut self, old: &Self) {
        let old = old.systems[0].simulation();
        for new in self.simulations_mut() {
            new.clock.scale = old.clock.scale;
            new.status.paused = old.status.paused;
        }
    }

    /// Whether any of its emitters is playing, even in a pause.
    pub(crate) fn is_playing(&self) -> bool {
        self.simulations().any(|simulation| simulation.emitters.any_playing())
    }

    /// The seconds that it has simulated since it was started or restarted.
    pub(crate) fn time(&self) -> f64 {
        self.systems[0].simulation().time()
    }

    /// Simulates any length of time at once, and the end of it as finely as a prewarm does.
    pub(crate) fn replay(&mut self, seconds: f64, rays: Option<GameRays<'_>>) {
        let rays = rays.map(ray_query);
        let rays = rays.as_ref().map(|rays| rays as &RayQuery<'_>);
        replay_frames(seconds).for_each(|dt| self.step_systems(|simulation| simulation.advance(dt, rays)));
    }
}
