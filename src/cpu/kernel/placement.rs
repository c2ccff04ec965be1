//! The loops that place newborns in the world, and that move particles with their local emitters.
//!
//! They depend only on the layout, so systems with the same layout share their code.

use super::tile::{Tile, TileLoop};
use crate::emit::birth_run::{BirthRun, Detail};
use crate::emit::placement::place;
use crate::emit::pose_delta::{PackedDelta, PoseDelta, follow_emitter};
use crate::lanes::isa::Job;
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::parts::Owner;
use crate::{Particle, inline_lanes};
use bytemuck::Pod;

/// One record for each lane, transposed so that each word of the records loads as one lane value.
#[repr(align(32))]
struct Transposed<const WORDS: usize>([[u32; WIDTH]; WORDS]);

impl<const WORDS: usize> Transposed<WORDS> {
    const ZERO: Self = Self([[0; WIDTH]; WORDS]);

    #[inline(always)]
    fn set_all(&mut self, record: &impl Pod) {
        let words: &[u32; WORDS] = bytemuck::cast_ref(record);
        (0..WORDS).for_each(|index| self.0[index] = [words[index]; WIDTH]);
    }

    #[inline]
    fn set(&mut self, lane: usize, record: &impl Pod) {
        let words: &[u32; WORDS] = bytemuck::cast_ref(record);
        (0..WORDS).for_each(|index| self.0[index][lane] = words[index]);
    }
}

#[inline_lanes]
impl Transposed<{ BirthRun::WORDS }> {
    /// Sets the first `words` of every lane with SIMD.
    ///
    /// With thousands of emitters each lane has its own run. The `targets` benchmark shows the cost of calling `set`.
    fn set_each<S: Simd>(&mut self, lanes: SimdLanes<'_, S>, runs: [&BirthRun; WIDTH], words: usize) {
        const { assert!(BirthRun::WORDS.is_multiple_of(WIDTH)) };
        for (index, square) in self.0.as_chunks_mut().0.iter_mut().enumerate().take(words.div_ceil(WIDTH)) {
            *square = lanes.transpose(|lane| bytemuck::cast_slice(std::slice::from_ref(runs[lane]))[index]);
        }
    }
}

/// Takes the runs of the step, starting with the one that holds the tile's first row.
pub(crate) struct PlaceJob<'a, P: Particle> {
    pub tile: Tile<'a, P>,
    /// The index of the first row among the births of the step.
    pub first_birth: u32,
}

#[inline_lanes]
impl<P: Particle> Job<&[BirthRun]> for PlaceJob<'_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, runs: &&[BirthRun]) {
        let mut runs = *runs;
        let mut lane_runs = Transposed::<{ BirthRun::WORDS }>::ZERO;
        // `lane_runs` is right for the births before this index.
        let mut valid_until = 0;
        let mut detail = Detail::Velocity;
        TileLoop { lanes, tile: self.tile }.each_batch(|batch, index| {
            let first = self.first_birth + (index * WIDTH) as u32;
            if first + WIDTH as u32 > valid_until {
                let run = seek(&mut runs, first);
                if first + WIDTH as u32 <= run.end() || runs.len() == 1 {
                    lane_runs.set_all(run);
                    valid_until = run.end();
                    detail = run.detail();
                } else {
                    let each = std::array::from_fn(|lane| seek_next(&mut runs, first + lane as u32));
                    detail = each.into_iter().fold(Detail::Velocity, |most, run: &BirthRun| most.max(run.detail()));
                    lane_runs.set_each(lanes, each, detail.words());
                }
            }
            place(batch, |word| lanes.load(lane_runs.0[word]), lanes.counting_from(first), detail);
        });
    }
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

/// Takes the pose deltas of the step, indexed by `Owner`.
pub(crate) struct FollowEmitterJob<'a, P: Particle>(pub Tile<'a, P>);

#[inline_lanes]
impl<P: Particle> Job<&[PackedDelta]> for FollowEmitterJob<'_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, deltas: &&[PackedDelta]) {
        let no_change = PoseDelta::NONE.pack();
        let mut lane_deltas = Transposed::<{ PoseDelta::WORDS }>::ZERO;
        let mut lane_owners = [0; WIDTH];
        TileLoop { lanes, tile: self.0 }.each_batch(|batch, _| {
            let owners = lanes.words(batch.get_or_default::<Owner>());
            if owners != lane_owners {
                (0..WIDTH)
                    .for_each(|lane| lane_deltas.set(lane, deltas.get(owners[lane] as usize).unwrap_or(&no_change)));
                lane_owners = owners;
            }
            follow_emitter(batch, |word| lanes.load(lane_deltas.0[word]));
        });
    }
}
