//! Prewarming some plays of a pool.

use super::groups::on_cpu;
use super::pool::EffectPool;
use crate::sim::simulation::Simulation;
use crate::{Effect, Error, check};

impl EffectPool {
    /// Calls `prewarm` on an effect in which only this play moves.
    pub(super) fn prewarm_play(
        &mut self,
        index: Option<usize>,
        seconds: f32,
        prewarm: impl Fn(&mut Effect) -> Result<(), Error>,
    ) -> Result<(), Error> {
        check::non_negative("the time to prewarm", seconds)?;
        self.prewarm_plays(index.filter(|&index| !self.shared.group(index).paused).as_slice(), seconds, prewarm)
    }

    /// Whether it takes no longer to prewarm many plays than one.
    pub(crate) fn prewarms_in_place(&self) -> bool {
        self.spare.is_none()
    }

    /// The plays at `indices`, which are in order, must have one age, and none may be paused.
    pub(crate) fn prewarm_plays(
        &mut self,
        indices: &[usize],
        seconds: f32,
        prewarm: impl Fn(&mut Effect) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(age) = indices.first().map(|&index| self.age(index)) else { return Ok(()) };
        let result = match &mut self.spare {
            Some(spare) => indices.iter().try_for_each(|&index| self.shared.prewarm_in(spare, index, age, &prewarm)),
            None => self.shared.prewarm_in_place(indices, age, prewarm),
        };
        // The children of a link may be the first particles of their system.
        self.shared.simulations_mut().filter(|simulation| simulation.counters().alive > 0).for_each(Simulation::start);
        indices.iter().for_each(|&index| self.slots[index].age += f64::from(seconds));
        result
    }
}

impl Effect {
    /// Moves a group to `spare`, calls `prewarm` on that, and moves the group back.
    fn prewarm_in(
        &mut self,
        spare: &mut Self,
        group: usize,
        age: f64,
        prewarm: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let time_scale = self.group(group).time_scale;
        self.emitters_mut().for_each(|emitters| emitters.set_group_time_scale(group, 1.0));
        spare.set_time(age);
        self.hand_over(group, spare, 0);
        let result = prewarm(spare);
        spare.hand_over(0, self, group);
        for (system, spare) in self.systems.iter_mut().zip(&mut spare.systems) {
            on_cpu(system).take_counters(&mut **spare);
            system.simulation_mut().emitters.set_group_time_scale(group, time_scale);
        }
        result
    }

    /// Calls `prewarm` while the other groups stand still. On the GPU that costs less than moving particles.
    fn prewarm_in_place(
        &mut self,
        groups: &[usize],
        age: f64,
        prewarm: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let saved = Vec::from_iter(self.simulations().map(|it| (it.emitters.clone(), it.clock, it.status.paused)));
        self.emitters_mut().for_each(|emitters| emitters.run_only(groups));
        self.resume();
        self.set_time(age);
        let result = prewarm(self);
        for (simulation, (emitters, clock, paused)) in self.simulations_mut().zip(saved) {
            let mut stepped = std::mem::replace(&mut simulation.emitters, emitters);
            groups.iter().for_each(|&group| simulation.emitters.take_back(group, &mut stepped));
            (simulation.clock, simulation.status.paused) = (clock, paused);
        }
        result
    }

    /// The clock shows the age of the play, so earlier prewarms change nothing.
    fn set_time(&mut self, age: f64) {
        for simulation in self.simulations_mut() {
            simulation.emitters.plan.time = age;
            simulation.emitters.plan.step = (age as f32).to_bits();
            simulation.clock.leftover = 0.0;
        }
        #[cfg(feature = "render")]
        self.draw_list.record_trails(&self.systems);
    }
}
