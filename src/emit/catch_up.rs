//! Steps in which a few emitters make the particles that they would have had, while all others stand still.
//!
//! Copies of those emitters play the last seconds of their schedules again, so the emitters keep their own clocks.

use super::State;
use super::emitters::{CatchUp, Emitters};
use super::live_emitter::LiveEmitter;
use super::path::StepTime;
use super::plan::Plan;
use super::queue::Queue;
use std::ops::Range;

impl Emitters {
    /// Starts catching up, with no emitter yet. If `has_others`, particles stand still unless their emitter is added.
    pub fn begin_catch_up(&mut self, has_others: bool, resting_rows: usize) {
        let new = || CatchUp { copies: Vec::new(), queue: Queue::new(self.capacity), templates: Vec::new() };
        self.catch_up.get_or_insert_with(|| Box::new(new()));
        self.exchange_queue();
        self.plan.pose_deltas.clear();
        self.plan.paces.clear();
        self.plan.paces.resize(if has_others { self.list.len() + 1 } else { 0 }, 0.0);
        self.plan.resting_rows = resting_rows;
    }

    /// Lets these emitters catch up from `seconds` ago. Returns whether any is playing.
    pub fn add_to_catch_up(&mut self, indices: Range<usize>, seconds: f64) -> bool {
        self.active_mut(indices.clone());
        let copies = &mut self.catch_up.as_mut().expect("catching up has begun").copies;
        let before = copies.len();
        for (owner, emitter) in (indices.start as u32 + 1..).zip(&self.list[indices]) {
            self.plan.paces.get_mut(owner as usize).into_iter().for_each(|pace| *pace = 1.0);
            copies.extend((emitter.state == State::Playing).then(|| (owner, emitter.as_it_was(seconds))));
        }
        copies.len() > before
    }

    /// Sets their clocks as if they had been started `seconds` ago.
    pub fn restart_earlier(&mut self, indices: Range<usize>, seconds: f64) {
        self.active_mut(indices).iter_mut().for_each(|emitter| emitter.clock = seconds);
    }

    pub fn plan_catch_up(&mut self, dt: f32) -> &Plan {
        let step = StepTime { dt, index: 0, count: 1, leftover: 0.0 };
        let mut catch_up = self.catch_up.take().expect("catching up has begun");
        self.begin_step(step);
        self.queue.take_due(&step, |_| (1.0, Some(1.0)), &mut self.plan.runs);
        let bursts = self.plan.runs.len();
        let (mut emission, ..) = self.emission(step);
        // The pulses of particles that are born again are a population, and not a passing event.
        emission.has_pulses = emission.revives;
        catch_up.copies.iter_mut().for_each(|(owner, copy)| copy.play(*owner, None, &mut emission));
        self.catch_up = Some(catch_up);
        self.end_step(bursts)
    }

    pub fn end_catch_up(&mut self) {
        self.clear_queue();
        self.exchange_queue();
        self.plan.paces.clear();
        self.plan.resting_rows = 0;
        for (owner, copy) in self.catch_up.iter_mut().flat_map(|catch_up| catch_up.copies.drain(..)) {
            let emitter = &mut self.list[owner as usize - 1];
            emitter.seed_births = copy.seed_births;
            emitter.birth_fraction = copy.birth_fraction;
            emitter.last_played = self.plan.serial;
        }
    }

    fn exchange_queue(&mut self) {
        let catch_up = self.catch_up.as_mut().expect("catching up has begun");
        std::mem::swap(&mut self.queue, &mut catch_up.queue);
        std::mem::swap(&mut self.plan.templates, &mut catch_up.templates);
    }
}

impl LiveEmitter {
    /// A copy that is `seconds` behind, and stands where the game has put this one.
    fn as_it_was(&self, seconds: f64) -> Self {
        let mut copy = Self { clock: self.clock - seconds, paused: false, time_scale: 1.0, ..self.clone() };
        copy.path.current = self.path.target;
        copy
    }
}
