//! Prewarming one play, in systems that hold no other.

use super::groups::on_cpu;
use super::pool::EffectPool;
use crate::{Effect, Error, check};

impl EffectPool {
    /// Moves a play to the spare effect, calls `prewarm` on that, and moves the play back.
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
        self.set_spare_time(self.slots[index].age);
        self.shared.hand_over(index, &mut self.spare, 0);

        let result = prewarm(&mut self.spare);

        self.spare.hand_over(0, &mut self.shared, index);
        for (system, spare) in self.shared.systems.iter_mut().zip(&mut self.spare.systems) {
            on_cpu(system).take_counters(&mut **spare);
            let simulation = system.simulation_mut();
            simulation.emitters.set_group_time_scale(index, time_scale);
            // The children of a link may be the first particles of their system.
            if simulation.counters().alive > 0 {
                simulation.start();
            }
        }
        self.slots[index].age += f64::from(seconds);
        result
    }

    /// The clock of the spare effect shows the age of its play, so earlier prewarms change nothing.
    fn set_spare_time(&mut self, age: f64) {
        for simulation in self.spare.simulations_mut() {
            simulation.emitters.plan.time = age;
            simulation.emitters.plan.step = (age as f32).to_bits();
            simulation.clock.leftover = 0.0;
        }
        #[cfg(feature = "render")]
        self.spare.draw_list.record_trails(&self.spare.systems);
    }
}
