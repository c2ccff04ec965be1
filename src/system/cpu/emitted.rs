//! What emitters do to particles: placing newborns, and carrying those in local space.
//!
//! These jobs depend on the layout alone, so systems of one layout share their code.

use super::tile::{Sweep, Tile};
use crate::emit::carry::{Carry, carry};
use crate::emit::place::place;
use crate::emit::run::Run;
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Job, Registers, Simd};
use crate::parts::Owner;
use crate::{Particle, inline_lanes};
use bytemuck::{Pod, Zeroable};

/// One record for each lane, turned so that each of its words loads as a lane value.
#[repr(align(32))]
struct Staged<const WORDS: usize>([[u32; WIDTH]; WORDS]);

impl<const WORDS: usize> Staged<WORDS> {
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
impl Staged<{ Run::WORDS }> {
    /// With thousands of emitters each lane has its own run, and a word at a time shows in the `targets` benchmark.
    fn set_each<S: Simd>(&mut self, lanes: Registers<'_, S>, runs: [&Run; WIDTH], words: usize) {
        const { assert!(Run::WORDS.is_multiple_of(WIDTH)) };
        for (index, staged) in self.0.as_chunks_mut().0.iter_mut().enumerate().take(words.div_ceil(WIDTH)) {
            *staged = lanes.transpose(|lane| bytemuck::cast_slice(std::slice::from_ref(runs[lane]))[index]);
        }
    }
}

pub(super) struct Placing<'a, P> {
    pub tile: Tile<'a, P>,
    /// The first row's place among the births of the step.
    pub first: u32,
}

/// The runs are those from that of the first row on.
#[inline_lanes]
impl<P: Particle> Job<&[Run]> for Placing<'_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: Registers<'_, S>, runs: &&[Run]) {
        let (mut runs, mut staged, mut staged_until) = (*runs, Staged([[0; WIDTH]; Run::WORDS]), 0);
        let mut only_moves = false;
        Sweep(lanes, self.tile).each_batch(|batch, index| {
            let first = self.first + (index * WIDTH) as u32;
            if first + WIDTH as u32 > staged_until {
                let run = find(&mut runs, first);
                if first + WIDTH as u32 <= run.end() || runs.len() == 1 {
                    staged.set_all(run);
                    (staged_until, only_moves) = (run.end(), run.only_moves());
                } else {
                    let each = std::array::from_fn(|lane| find(&mut runs, first + lane as u32));
                    only_moves = each.into_iter().all(Run::only_moves);
                    staged.set_each(lanes, each, if only_moves { Run::MOVING_WORDS } else { Run::WORDS });
                }
            }
            place(batch, |word| lanes.load(staged.0[word]), lanes.counting_from(first), only_moves);
        });
    }
}

/// Moves on to the run of the birth at `index`, or to the last for a garbage lane.
#[inline]
fn find<'a>(runs: &mut &'a [Run], index: u32) -> &'a Run {
    while runs.len() > 1 && runs[0].end() <= index {
        *runs = &runs[1..];
    }
    &runs[0]
}

pub(super) struct Carrying<'a, P>(pub Tile<'a, P>);

#[inline_lanes]
impl<P: Particle> Job<&[Carry]> for Carrying<'_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: Registers<'_, S>, carries: &&[Carry]) {
        let (mut staged, mut staged_owners, still) = (Staged([[0; WIDTH]; Carry::WORDS]), [0; WIDTH], Carry::zeroed());
        Sweep(lanes, self.0).each_batch(|batch, _| {
            let owners = lanes.words(batch.get_or_default::<Owner>());
            if owners != staged_owners {
                (0..WIDTH).for_each(|lane| staged.set(lane, carries.get(owners[lane] as usize).unwrap_or(&still)));
                staged_owners = owners;
            }
            carry(batch, |word| lanes.load(staged.0[word]));
        });
    }
}
