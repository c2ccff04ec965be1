//! Emitters that give the player's births at any frame rate.

use super::emitter::Emitter;
use super::steps::{Loop, MAX_STEPS, STEPS_PER_SECOND, steps_until};
use crate::file::import::context::Context;
use crate::file::import::number::{number, numbers};
use crate::file::import::system::{Fields, pulses};
use crate::piece::Data;
use std::ops::Range;

/// Births in no more steps than this become pulses.
const MAX_PULSES: usize = 16;
/// The most stretches of constant rate in a curve.
const MAX_STRETCHES: usize = 30;
/// A rate is measured over this many steps.
const MEASURED_STEPS: usize = 600;
/// A pool that fills up has settled after this many steps.
const SETTLING_STEPS: usize = 180;
/// The most systems that one emitter becomes.
pub const MAX_PHASES: usize = 8;
/// Newborns whose lives and shapes differ by less than this fraction share a system.
const SIMILAR: f32 = 0.05;

/// A part of the loop in which newborns are alike.
pub struct Phase {
    /// The fraction of the loop at its middle.
    pub progress: f32,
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
    // One system keeps to its capacity by itself.
    let follows_counts = parts.len() > 1 || emitter.min_count > 0;
    let is_steady = !follows_counts && !emitter.emission.changes();
    if is_steady && whole.waiting == 0 && (emitter.is_continuous || whole.emitting > MAX_PULSES) {
        return vec![Phase { progress: 0.5, emitters: vec![steady(emitter, whole)] }];
    }
    if cycle.steps() < whole.steps() {
        let seconds = MAX_STEPS as f32 / STEPS_PER_SECOND;
        context.warn(&emitter.duration_key, format_args!("the duration and the delay are cut to {seconds} seconds"));
    }

    let settles = follows_counts && emitter.is_continuous;
    let window = cycle.steps() * if settles { SETTLING_STEPS.div_ceil(cycle.steps()) } else { 1 };
    let later_windows = if emitter.is_continuous { MEASURED_STEPS.div_ceil(window) } else { 0 };
    let mut births = cycle.births(emitter, window * (1 + later_windows));
    // The player's first step has one more.
    births[0] += 1.0;
    if follows_counts {
        cycle.apply_counts(emitter, &mut births);
    }

    let phase = |part: Range<usize>| {
        let own = |step: usize| if part.contains(&(step % cycle.steps())) { births[step] } else { 0.0 };
        let mean = |step| (1..=later_windows).map(|index| own(index * window + step) / later_windows as f32).sum();
        let (first, later) = (Vec::from_iter((0..window).map(own)), Vec::from_iter((0..window).map(mean)));
        let delay = steps_until(emitter.delay);
        let repeat = [("duration", number(window as f32 / STEPS_PER_SECOND)), ("endless", true.into())];
        let later = played(&later, delay + window, is_steady).map(|fields| [fields, repeat.into()].concat());
        let emitters = played(&first, delay, is_steady).into_iter().chain(later).collect();
        Phase { progress: cycle.progress((part.start + part.end - 1) / 2), emitters }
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

fn steady(emitter: &Emitter<'_>, cycle: Loop) -> Fields {
    let steps = if emitter.is_continuous { MEASURED_STEPS } else { cycle.emitting.min(MEASURED_STEPS) };
    let rate = rate(&cycle.births(emitter, steps));
    let mut fields = vec![("rate", number(rate)), pulses([(1, 0.0)])];
    fields.extend(delayed(steps_until(emitter.delay)));
    fields.extend((!emitter.is_continuous).then(|| ("duration", number(cycle.emitting as f32 / STEPS_PER_SECOND))));
    fields
}

/// An emitter with these births in its steps, unless there are none.
fn played(births: &[f32], delay: usize, is_steady: bool) -> Option<Fields> {
    let busy = Vec::from_iter((0..births.len()).filter(|&step| births[step] > 1e-3));
    let (&start, &end) = busy.first().zip(busy.last())?;
    let mut fields = Vec::from_iter(delayed(delay));
    if busy.len() <= MAX_PULSES && busy.iter().all(|&step| births[step].fract() == 0.0) {
        fields.push(pulses(busy.iter().map(|&step| (births[step] as u32, start_of(step)))));
        return Some(fields);
    }
    // The first step can have far more than the others.
    let mut births = births[start..=end].to_vec();
    let at_once = births[0].floor();
    births[0] -= at_once;
    fields.extend((at_once > 0.0).then(|| pulses([(at_once as u32, start_of(start))])));

    let length = if is_steady { births.len() } else { births.len().div_ceil(MAX_STRETCHES).max(3) };
    let mut keys = vec![[start as f32, 0.0]];
    for stretch in births.chunks(length) {
        let [from, before] = keys[keys.len() - 1];
        if keys.len() > 1 && before == rate(stretch) {
            keys.pop();
        } else {
            keys.push([from, rate(stretch)]);
        }
        keys.push([from + stretch.len() as f32, rate(stretch)]);
    }
    keys.push([(end + 1) as f32, 0.0]);
    let keys = keys.into_iter().map(|[step, rate]| numbers([step / STEPS_PER_SECOND, rate]));
    fields.push(("rate_curve", Data::List(keys.collect())));
    Some(fields)
}

/// It is rounded up, so that the last birth is not lost.
fn rate(births: &[f32]) -> f32 {
    let rate = births.iter().sum::<f32>() / births.len() as f32 * STEPS_PER_SECOND;
    if rate > 0.0 { ((rate * 100.0).floor() + 1.0) / 100.0 } else { 0.0 }
}

fn delayed(steps: usize) -> Option<(&'static str, Data)> {
    (steps > 0).then(|| ("delay", number(start_of(steps))))
}

/// Just after a step begins, so that rounding cannot put it in the step before.
fn start_of(step: usize) -> f32 {
    if step == 0 { 0.0 } else { (step as f32 / STEPS_PER_SECOND * 1e4 + 0.5).ceil() / 1e4 }
}
