//! Everything that a back end needs to take one step.

use super::birth_run::BirthRun;
use super::pose_delta::PackedDelta;
use crate::lanes::random::{Stream, mix};
use crate::layout::batch::PolicyState;

/// One step, as plain data. It is rewritten in place, so a steady step allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The length of the step in seconds.
    pub(crate) dt: f32,
    /// The system's time at the end of the step.
    pub(crate) time: f64,
    /// The seconds from the end of this step to the end of the frame.
    pub(crate) rest_of_frame: f32,
    pub(crate) seed: u32,
    /// Counts the steps since the last restart. It gives each step its own random numbers.
    pub(crate) step: u32,
    /// Counts all steps, and is never reset. It tells how old a report from the GPU is.
    pub(crate) serial: u64,
    /// The births, in the order in which they get room in the pool. No run is empty.
    pub(crate) runs: Vec<BirthRun>,
    /// How many of the births are queued bursts. They come first.
    pub(crate) burst_births: u32,
    /// The `Id` of the first birth.
    pub(crate) first_id: u32,
    /// Rows of values that newborns start from, with one word for each column.
    pub(crate) templates: Vec<u32>,
    /// Such a row for each emitter, indexed by `Owner` minus one. It is empty until an emitter is given values.
    pub(crate) emitter_values: Vec<u32>,
    /// Indexed by `Owner`. It is empty unless a local emitter has moved.
    pub(crate) pose_deltas: Vec<PackedDelta>,
    /// What `dt` is multiplied by, indexed by `Owner`. It is empty while that is 1 for all.
    pub(crate) paces: Vec<f32>,
    /// How many of the first rows have a pace of 0, so that a pool need not step them. It may be too low.
    pub(crate) resting_rows: usize,
    /// Whether the particles only follow `pose_deltas`. No time passes, and no policy runs.
    pub(crate) only_moves: bool,
    /// Where particles are born again, indexed by `Owner`. A missing entry or a `count` of 0 means no rebirth.
    pub(crate) rebirth_runs: Vec<BirthRun>,
}

/// Why a policy is run. Each phase has its own random numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Birth,
    Update,
    Death,
    Rebirth,
    UpdateReborn,
}

impl Plan {
    /// How many births the runs hold.
    pub(crate) fn births(&self) -> u32 {
        self.runs.last().map_or(0, BirthRun::end)
    }

    /// How fast the time of the particles with this `Owner` runs, against that of the system.
    #[inline]
    pub(crate) fn pace(&self, owner: u32) -> f32 {
        self.paces.get(owner as usize).copied().unwrap_or(1.0)
    }

    /// Whether any newborn may start from other values than the defaults.
    pub(crate) fn has_templates(&self) -> bool {
        !self.templates.is_empty() || !self.emitter_values.is_empty()
    }

    /// The row of `columns` words that the newborns of `run` start from, unless that is the defaults.
    pub(crate) fn template_of(&self, run: &BirthRun, columns: usize) -> Option<&[u32]> {
        let (rows, number) = match run.template {
            0 => return None,
            BirthRun::OWN_VALUES => (&self.emitter_values, run.owner),
            number => (&self.templates, number),
        };
        Some(&rows[(number as usize - 1) * columns..][..columns])
    }

    /// A random number that is new in each step.
    pub(crate) fn step_key(&self) -> u32 {
        mix(self.seed, self.step)
    }

    pub(crate) fn policy_state(&self, phase: Phase) -> PolicyState {
        // The random numbers of a birth depend only on its `Id`, so they are the same at any frame rate.
        let step = if phase == Phase::Birth { 0 } else { self.step };
        PolicyState {
            time: self.time,
            rest_of_frame: self.rest_of_frame,
            seed: self.seed,
            stream: Stream::new(mix(mix(!self.seed, phase as u32), step)),
            in_death_policy: phase == Phase::Death,
            prev_pos_is_set: !self.pose_deltas.is_empty() && !self.only_moves,
            fast_path: false,
        }
    }
}
