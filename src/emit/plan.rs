//! All that a back end needs to know to take one step.

use super::carry::Carry;
use super::run::Run;
use crate::lanes::random::{Stream, mix};
use crate::layout::batch::Pass;

/// One step, as the emitters have worked it out. It is rewritten in place, so a steady step allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub(crate) dt: f32,
    /// The system's time at the end of the step.
    pub(crate) time: f64,
    /// The seconds of fixed steps that follow this one in the same frame.
    pub(crate) later: f32,
    pub(crate) seed: u32,
    /// Counts the steps since the last restart, which salt the random numbers.
    pub(crate) step: u32,
    /// Counts all steps, to date a census.
    pub(crate) serial: u64,
    /// The births, in the order in which a full pool admits them. None is empty.
    pub(crate) runs: Vec<Run>,
    /// The birth number of the first.
    pub(crate) first_id: u32,
    /// The rows that runs start from, one word a column.
    pub(crate) templates: Vec<u32>,
    /// By `Owner`. It is empty when no emitter is paused or has moved in local space.
    pub(crate) carries: Vec<Carry>,
    /// By `Owner`, where particles are born again: nowhere if the `count` is 0 or the entry is missing.
    pub(crate) homes: Vec<Run>,
}

/// When a policy runs. Each moment has its own random numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Moment {
    Birth,
    Update,
    Death,
    Rebirth,
    UpdateReborn,
}

impl Plan {
    /// How many births the runs hold.
    pub(crate) fn births(&self) -> u32 {
        self.runs.last().map_or(0, Run::end)
    }

    pub(crate) fn pass(&self, moment: Moment) -> Pass {
        // A birth's numbers depend on its birth number alone, and so not on the frame rate.
        let step = if moment == Moment::Birth { 0 } else { self.step };
        let stream = Stream::new(mix(mix(!self.seed, moment as u32), step));
        let (mourning, carried) = (moment == Moment::Death, !self.carries.is_empty());
        Pass { time: self.time, seed: self.seed, stream, mourning, carried, shortcuts: false }
    }
}
