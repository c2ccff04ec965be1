//! When particles are born, and how long they live.

use super::births::{self, Delay, MAX_PULSES};
use super::emitter::Emitter;
use super::steps::{Loop, MAX_STEPS, STEPS_PER_SECOND, steps_until};
use crate::file::import::context::Context;
use crate::file::import::number::{Uniform, number};
use crate::file::import::system::{Fields, pulses};
use std::ops::Range;

/// The later loops are averaged over this many steps.
const AVERAGED_STEPS: usize = 600;
/// A pool that fills up has settled after this many steps.
const SETTLING_STEPS: usize = 180;
/// The most systems that one emitter becomes.
pub const MAX_PHASES: usize = 8;
/// Newborns whose lives and shapes differ by less than this fraction share a system.
const SIMILAR: f32 = 0.05;
/// One more or less than this many is not noticed.
const FEW: f32 = 12.0;

/// A part of the loop in which newborns are alike.
pub struct Phase {
    /// The fraction of the loop at its middle.
    pub progress: f32,
    /// In seconds.
    pub lifetime: Uniform,
    pub emitters: Vec<Fields>,
}

/// There are at most `max_phases`, and at least one.
pub fn phases(emitter: &Emitter<'_>, max_phases: usize, context: &mut Context<'_>) -> Vec<Phase> {
    let whole = Loop::of(emitter);
    let cycle = whole.shortened();
    let parts = split(emitter, cycle, max_phases);
    if max_phases == 1 && split(emitter, cycle, MAX_PHASES).len() > 1 {
        context.warn(&emitter.life.key, "there are too many emitters for the life or the shape to change along a loop");
    }
    // One system that goes on for ever keeps to its capacity by itself. A burst must stop just as the player's does.
    let fills_up = || cycle.births(emitter, cycle.emitting).iter().sum::<f32>() >= emitter.max_count as f32;
    let is_burst = !emitter.is_continuous && whole.emitting <= SETTLING_STEPS;
    let follows_counts = parts.len() > 1 || emitter.min_count > 0 || is_burst && fills_up();
    let is_steady = !follows_counts && !emitter.emission.changes();
    if is_steady && whole.waiting == 0 && (emitter.is_continuous || whole.emitting > MAX_PULSES) {
        return vec![steady(emitter, whole)];
    }
    if cycle.steps() < whole.steps() {
        let seconds = MAX_STEPS as f32 / STEPS_PER_SECOND;
        context.warn(&emitter.duration_key, format_args!("the duration and the delay are cut to {seconds} seconds"));
    }

    let settles = follows_counts && emitter.is_continuous;
    let window = cycle.steps() * if settles { SETTLING_STEPS.div_ceil(cycle.steps()) } else { 1 };
    let later_windows = if emitter.is_continuous { AVERAGED_STEPS.div_ceil(window) } else { 0 };
    let first_window = cycle.lead + window;
    let mut births = cycle.births(emitter, first_window + window * later_windows);
    // The player's first step has one more.
    births[0] += 1.0;
    if follows_counts {
        cycle.apply_counts(emitter, &mut births);
    }

    let phase = |part: Range<usize>| {
        let own = |step| if cycle.position(step).is_some_and(|it| part.contains(&it)) { births[step] } else { 0.0 };
        let total = |step| (0..later_windows).map(|index| own(first_window + index * window + step)).sum::<f32>();
        let first = Vec::from_iter((0..first_window).map(own));
        let later = Vec::from_iter((0..window).map(|step| total(step) / later_windows.max(1) as f32));
        let delay = steps_until(emitter.delay);
        let repeat = [("duration", number(window as f32 / STEPS_PER_SECOND)), ("endless", true.into())];
        let later = births::emitter(&later, Delay(delay + first_window), is_steady);
        let later = later.map(|fields| [fields, repeat.into()].concat());
        let emitters = births::emitter(&first, Delay(delay), is_steady).into_iter().chain(later).collect();
        let progress = cycle.progress((part.start + part.end - 1) / 2);
        Phase { progress, lifetime: lifetime(emitter.life_at(progress), 0.5), emitters }
    };
    let mut phases = Vec::from_iter(parts.into_iter().map(phase));
    if phases.iter().any(|phase| !phase.emitters.is_empty()) {
        phases.retain(|phase| !phase.emitters.is_empty());
    }
    phases
}

/// The steps of the loop that each phase has.
fn split(emitter: &Emitter<'_>, cycle: Loop, max_phases: usize) -> Vec<Range<usize>> {
    let values = |step: usize| {
        let [width, height] = emitter.size_at(cycle.progress(step));
        [emitter.life_at(cycle.progress(step)).mean(), width, height]
    };
    let middle = |part: &Range<usize>| values((part.start + part.end - 1) / 2);
    let is_similar = |(a, b): (f32, f32)| (a - b).abs() <= SIMILAR * a.abs().max(b.abs());
    let count = max_phases.min(cycle.emitting);
    let mut parts: Vec<Range<usize>> = Vec::new();
    for part in (0..count).map(|index| index * cycle.emitting / count..(index + 1) * cycle.emitting / count) {
        match parts.last_mut() {
            Some(last) if middle(last).into_iter().zip(middle(&part)).all(is_similar) => last.end = part.end,
            _ => parts.push(part),
        }
    }
    parts
}

fn steady(emitter: &Emitter<'_>, cycle: Loop) -> Phase {
    let steps = if emitter.is_continuous { MAX_STEPS } else { cycle.emitting.min(MAX_STEPS) };
    let (rate, delay) = (births::rate(&cycle.births(emitter, steps)), Delay(steps_until(emitter.delay)));
    let mut fields = vec![("rate", number(rate)), pulses([(1, delay.pulse_time(0))])];
    fields.extend(delay.field());
    fields.extend((!emitter.is_continuous).then(|| ("duration", number(cycle.emitting as f32 / STEPS_PER_SECOND))));

    // A rate's newborns are half a step younger than the player's. Living half a step longer makes up for that in their
    // positions, but not in their number, which matters more if they are few.
    let life = emitter.life_at(0.5);
    let are_few = rate * life.mean() / 1000.0 < FEW && steps_until(life.mean()) as f32 > FEW;
    Phase { progress: 0.5, lifetime: lifetime(life, if are_few { 0.05 } else { 0.5 }), emitters: vec![fields] }
}

/// A constant life ends at this `fraction` of the step in which the player removes the particle.
fn lifetime(milliseconds: Uniform, fraction: f32) -> Uniform {
    if !milliseconds.is_constant() {
        return milliseconds * 1e-3;
    }
    Uniform::constant(((steps_until(milliseconds.min) as f32 - 1.0 + fraction) / STEPS_PER_SECOND).max(0.0))
}
