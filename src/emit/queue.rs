//! The bursts that wait for a step.

use super::birth_run::BirthRun;
use super::density::{Density, thinned};
use super::path::StepTime;
use glam::Vec3;
use std::ops::Range;

/// How many bursts a frame can hold before the queue has to grow.
const RESERVED_BURSTS: usize = 512;

/// Allows for rounding, so that a birth at the end of a step does not wait for the next one.
pub(crate) const DUE_EPSILON: f32 = 1e-6;

/// When a queued burst is born.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Due {
    StartOfStep,
    /// At the end of the frame's last step.
    EndOfSteps,
    /// This many seconds before the end of the next frame.
    BeforeEndOfFrame(f32),
    /// This many seconds before the end of the last frame, whose fixed steps did not reach that moment.
    Overdue(f32),
}

#[derive(Clone, Debug)]
pub(super) struct Queue {
    bursts: Vec<(Due, BirthRun)>,
    births: u32,
    /// The most births that can wait.
    capacity: u32,
}

impl Queue {
    pub fn new(capacity: u32) -> Self {
        Self { bursts: Vec::with_capacity(RESERVED_BURSTS.min(capacity as usize)), births: 0, capacity }
    }

    pub fn reserved_bursts(&self) -> usize {
        self.bursts.capacity()
    }

    pub fn len(&self) -> usize {
        self.bursts.len()
    }

    /// Returns how many of its births there was room for.
    pub fn push(&mut self, due: Due, run: BirthRun) -> u32 {
        let count = run.count.min(self.capacity - self.births);
        if count == 0 || self.bursts.try_reserve(1).is_err() {
            return 0;
        }
        self.births += count;
        self.bursts.push((due, BirthRun { count, ..run }));
        count
    }

    pub fn clear(&mut self) {
        self.bursts.clear();
        self.births = 0;
    }

    pub fn iter(&self) -> impl Iterator<Item = (Due, BirthRun)> {
        self.bursts.iter().copied()
    }

    pub fn has_any(&self, owners: Range<u32>) -> bool {
        self.bursts.iter().any(|(_, run)| owners.contains(&run.owner))
    }

    /// Removes the bursts of these owners, and gives each to `removed`.
    pub fn remove(&mut self, owners: Range<u32>, mut removed: impl FnMut(Due, BirthRun)) {
        for (due, run) in self.bursts.extract_if(.., |(_, run)| owners.contains(&run.owner)) {
            self.births -= run.count;
            removed(due, run);
        }
    }

    pub fn shift_origin(&mut self, origin: Vec3) {
        self.bursts.iter_mut().for_each(|(_, run)| run.position -= origin);
    }

    pub fn begin_frame(&mut self, seconds: f32) {
        for (due, _) in &mut self.bursts {
            if let Due::Overdue(before) = *due {
                *due = Due::BeforeEndOfFrame(before + seconds);
            }
        }
    }

    /// Moves the bursts that are born by the end of `step` to `runs`.
    ///
    /// `of_owner` tells how fast the time of an owner runs, and its density. The births of links are not thinned.
    pub fn take_due(&mut self, step: &StepTime, of_owner: impl Fn(u32) -> (f32, Density), runs: &mut Vec<BirthRun>) {
        let rest = step.rest_of_frame();
        self.bursts.retain(|&(due, run)| {
            let (pace, density) = of_owner(run.owner);
            let lived = match due {
                Due::StartOfStep | Due::EndOfSteps if pace == 0.0 => return true,
                Due::StartOfStep => step.dt,
                Due::EndOfSteps if step.is_last() => 0.0,
                Due::BeforeEndOfFrame(before) if before + DUE_EPSILON * rest.max(1.0) >= rest => {
                    (before - rest).max(0.0)
                }
                _ => return true,
            };
            self.births -= run.count;
            let is_linked = matches!(due, Due::BeforeEndOfFrame(_));
            let count = if is_linked { run.count } else { thinned(run.count, density, &mut 0.5) };
            runs.push(BirthRun { lived: lived * pace, count, ..run });
            false
        });
    }

    /// Removes the templates that no burst needs any longer. Each has `words` words.
    pub fn end_frame(&mut self, templates: &mut Vec<u32>, words: usize) {
        let mut kept = 0;
        for (due, run) in &mut self.bursts {
            if let Due::BeforeEndOfFrame(before) = *due {
                *due = Due::Overdue(before);
            }
            if let Some(index) = (run.template as usize).checked_sub(1) {
                templates.copy_within(index * words..(index + 1) * words, kept * words);
                kept += 1;
                run.template = kept as u32;
            }
        }
        templates.truncate(kept * words);
    }
}
