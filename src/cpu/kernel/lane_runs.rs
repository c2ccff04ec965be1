//! The run that each lane of a batch of newborns belongs to.

use crate::emit::birth_run::{BirthRun, Detail};
use crate::inline_lanes;
use crate::lanes::ops::{Ops, WIDTH};
use crate::lanes::simd::{Simd, SimdLanes};

const SQUARES: usize = BirthRun::WORDS / WIDTH;
const _: () = assert!(BirthRun::WORDS.is_multiple_of(WIDTH));

/// One run for each lane, transposed so that each word of the runs loads as one lane value.
#[derive(Default)]
#[repr(align(32))]
pub(crate) struct RunWords([[[u32; WIDTH]; WIDTH]; SQUARES]);

pub(crate) struct LaneRuns<'a> {
    words: &'a mut RunWords,
    /// The highest of any lane.
    pub(super) detail: Detail,
    /// The lanes are right for the births before this index.
    valid_until: u32,
    /// The runs of the step, from that of the last lane on.
    runs: &'a [BirthRun],
}

#[inline_lanes]
impl<'a> LaneRuns<'a> {
    /// `runs` starts with the one that holds the first birth.
    pub fn new(runs: &'a [BirthRun], memory: &'a mut RunWords) -> Self {
        Self { words: memory, detail: Detail::Velocity, valid_until: 0, runs }
    }

    /// One word of each lane's run. Those that `detail` does not need are garbage.
    pub(super) fn word(&self, index: usize) -> [u32; WIDTH] {
        self.words.0.as_flattened()[index]
    }

    /// Moves on to the batch that starts with the birth at `first`.
    pub(super) fn move_to<S: Simd>(&mut self, lanes: SimdLanes<'_, S>, first: u32) {
        if first + WIDTH as u32 > self.valid_until {
            lanes.out_of_line(move || self.find(lanes, first));
        }
    }

    fn find<S: Simd>(&mut self, lanes: SimdLanes<'_, S>, first: u32) {
        let run = seek(&mut self.runs, first);
        if first + WIDTH as u32 <= run.end() || self.runs.len() == 1 {
            self.valid_until = run.end();
            self.detail = run.detail();
            self.set(|square| words_of(run)[square].map(|word| [word; WIDTH]));
        } else {
            // With thousands of emitters each lane has its own run, so this uses SIMD: see the `targets` benchmark.
            let each: [_; WIDTH] = std::array::from_fn(|lane| seek_next(&mut self.runs, first + lane as u32));
            self.detail = each.into_iter().fold(Detail::Velocity, |most, run| most.max(run.detail()));
            self.set(|square| lanes.transpose(|lane| words_of(each[lane])[square]));
        }
    }

    fn set(&mut self, square: impl Fn(usize) -> [[u32; WIDTH]; WIDTH]) {
        for index in 0..self.detail.words().div_ceil(WIDTH).min(SQUARES) {
            self.words.0[index] = square(index);
        }
    }
}

#[inline(always)]
fn words_of(run: &BirthRun) -> &[[u32; WIDTH]] {
    bytemuck::cast_slice(std::slice::from_ref(run))
}

/// Skips to the run that holds the birth at `index`. A padding lane gets the last run.
#[inline]
fn seek<'a>(runs: &mut &'a [BirthRun], index: u32) -> &'a BirthRun {
    while runs.len() > 1 && runs[0].end() <= index {
        *runs = &runs[1..];
    }
    &runs[0]
}

/// Like [`seek`], if that run is the first or the second. It has no branch that depends on their lengths.
#[inline(always)]
fn seek_next<'a>(runs: &mut &'a [BirthRun], index: u32) -> &'a BirthRun {
    *runs = &runs[usize::from((runs.len() > 1) & (runs[0].end() <= index))..];
    &runs[0]
}
