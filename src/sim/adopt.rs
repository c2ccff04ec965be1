//! Taking over from another simulation, when an effect is loaded again.

use super::simulation::Simulation;

impl Simulation {
    /// Whether [`adopt`](Self::adopt) can go on from `old`.
    pub(crate) fn can_adopt(&self, old: &Self) -> bool {
        self.emitters.can_adopt(&old.emitters) && self.space.is_some() == old.space.is_some()
    }

    /// Takes the time, the pose, the origin and the life cycle of `old`, and the running state of each of its emitters.
    ///
    /// It keeps its own policies, schedules and seed. Add the particles afterwards, because this may shift the origin.
    pub(crate) fn adopt(&mut self, old: &Self) {
        assert!(self.can_adopt(old), "the two simulations have different emitters");
        let origin = self.emitters.first_origin - old.emitters.first_origin;
        self.pool.policies_mut().shift_origin(origin);
        self.emitters.adopt(&old.emitters);
        self.clock.scale = old.clock.scale;
        self.clock.leftover = old.clock.leftover.min(self.clock.fixed.map_or(0.0, f64::from));
        self.status = old.status;
        self.space = old.space;
    }
}
