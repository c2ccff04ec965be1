//! The births of libGDX's player, at the 60 steps a second that effects are made for.
//!
//! It counts whole milliseconds and loses their fractions, so its real rate is lower than the file says.

use super::emitter::Emitter;

pub const STEPS_PER_SECOND: f32 = 60.0;

/// The longest delay or duration that is followed step by step.
pub const MAX_STEPS: usize = 7200;

/// The lives of a step's newborns are spread over this many values of their range.
const LIFE_SAMPLES: u16 = 8;

/// How many steps it takes to reach a time.
pub fn steps_until(milliseconds: f32) -> usize {
    (f64::from(milliseconds) * f64::from(STEPS_PER_SECOND) / 1000.0 - 1e-6).ceil() as usize
}

/// The steps of one loop. It emits first, and then waits for the delay of the next loop.
#[derive(Clone, Copy)]
pub struct Loop {
    pub emitting: usize,
    pub waiting: usize,
    /// How many more steps the first loop has. A loop that repeats carries its timer's excess into the next.
    pub lead: usize,
    duration: f32,
}

impl Loop {
    pub fn of(emitter: &Emitter<'_>) -> Self {
        // The player's timer starts at -1.
        let emitting = steps_until(emitter.duration + 1.0);
        let waiting = if emitter.is_continuous { steps_until(emitter.delay) } else { 0 };
        Self { emitting, waiting, lead: emitter.is_continuous.into(), duration: emitter.duration }
    }

    pub fn shortened(self) -> Self {
        let duration = self.duration.min(MAX_STEPS as f32 * 1000.0 / STEPS_PER_SECOND);
        Self { emitting: self.emitting.min(MAX_STEPS), waiting: self.waiting.min(MAX_STEPS), duration, ..self }
    }

    pub fn steps(self) -> usize {
        self.emitting.saturating_add(self.waiting)
    }

    /// Which step of the loop this step of the effect is, unless the emitter is waiting.
    ///
    /// The step that restarts a loop is the first of the next, although it comes before the delay.
    pub fn position(self, step: usize) -> Option<usize> {
        let Some(step) = step.checked_sub(self.lead) else { return Some(0) };
        let position = step % self.steps();
        (position < self.emitting).then(|| (position + self.lead) % self.emitting)
    }

    /// The fraction of the duration that has passed at the end of a step of the loop.
    pub fn progress(self, position: usize) -> f32 {
        ((position + 1) as f32 * 1000.0 / STEPS_PER_SECOND / self.duration).min(1.0)
    }

    /// The births that the rate asks for in each of the first `steps` after the delay.
    pub fn births(self, emitter: &Emitter<'_>, steps: usize) -> Vec<f32> {
        let emission = &emitter.emission;
        let [low, high] = [emission.low, emission.high].map(|end| end.mean().trunc());
        let mut waited = 0.0;
        let births = |step: usize| {
            let Some(position) = self.position(step) else { return 0.0 };
            waited += [16.0, 17.0, 17.0][step % 3];
            let [low_weight, high_weight] = emission.weights(self.progress(position));
            let interval = 1000.0 / (low * low_weight + high * high_weight);
            if interval <= 0.0 || waited < interval {
                return 0.0;
            }
            let count: f32 = (waited / interval).floor();
            waited = (waited - count * interval).trunc().max(0.0);
            count.min(emitter.max_count as f32)
        };
        (0..steps).map(births).collect()
    }

    /// Changes `births` to what there is room for, and to what keeps the least count alive.
    pub fn apply_counts(self, emitter: &Emitter<'_>, births: &mut [f32]) {
        let mut deaths = vec![0.0; births.len()];
        let mut alive = 0.0;
        for (step, born) in births.iter_mut().enumerate() {
            alive -= deaths[step];
            let Some(position) = self.position(step) else { continue };
            *born = born.min(emitter.max_count as f32 - alive).max(emitter.min_count as f32 - alive).max(0.0);
            alive += *born;
            let life = emitter.life_at(self.progress(position));
            for sample in 0..LIFE_SAMPLES {
                let steps = steps_until(life.at((f32::from(sample) + 0.5) / f32::from(LIFE_SAMPLES))).max(1);
                if let Some(dead) = deaths.get_mut(step.saturating_add(steps)) {
                    *dead += *born / f32::from(LIFE_SAMPLES);
                }
            }
        }
    }
}
