//! Prewarming one play of a pool.

use super::groups::on_cpu;
use super::pool::EffectPool;
use crate::{Effect, Error, check};

impl EffectPool {
    /// Calls `prewarm` on an effect in which only this play moves.
    pub(super) fn prewarm_play(
        &mut self,
        index: Option<usize>,
        seconds: f32,
        prewarm: impl FnOnce(&mut Effect) -> Result<(), Error>,
    ) -> Result<(), Error> {
        check::non_negative("the time to prewarm", seconds)?;
        let Some(index) = index.filter(|&index| !self.shared.group(index).paused) else { return Ok(()) };
        let time_scale = self.shared.group(index).time_scale;
        self.shared.emitters_mut().for_each(|emitters| emitters.set_group_time_scale(index, 1.0));
        let age = self.slots[index].age;
        let result = match &mut self.spare {
            Some(spare) => self.shared.prewarm_in(spare, index, age, prewarm),
            None => self.shared.prewarm_in_place(index, age, prewarm),
        };
        for simulation in self.shared.simulations_mut() {
            simulation.emitters.set_group_time_scale(index, time_scale);
            // The children of a link may be the first particles of their system.
            if simulation.counters().alive > 0 {
                simulation.start();
            }
        }
        self.slots[index].age += f64::from(seconds);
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
        spare.set_time(age);
        self.hand_over(group, spare, 0);
        let result = prewarm(spare);
        spare.hand_over(0, self, group);
        for (system, spare) in self.systems.iter_mut().zip(&mut spare.systems) {
            on_cpu(system).take_counters(&mut **spare);
        }
        result
    }

    /// Calls `prewarm` while the other groups stand still. On the GPU that costs less than moving particles.
    fn prewarm_in_place(
        &mut self,
        group: usize,
        age: f64,
        prewarm: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let saved = Vec::from_iter(self.simulations().map(|it| (it.emitters.clone(), it.clock, it.status.paused)));
        self.emitters_mut().for_each(|emitters| emitters.stop_other_groups(group));
        self.resume();
        self.set_time(age);
        let result = prewarm(self);
        for (simulation, (emitters, clock, paused)) in self.simulations_mut().zip(saved) {
            let mut stepped = std::mem::replace(&mut simulation.emitters, emitters);
            simulation.emitters.take_back(group, &mut stepped);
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
