//! The loops that place newborns in the world, and that move particles with their local emitters.
//!
//! They depend only on the layout, so systems with the same layout share their code.

use super::lane_runs::LaneRuns;
use super::tile::{Tile, TileLoop};
use crate::emit::placement::place;
use crate::emit::pose_delta::{PackedDelta, PoseDelta, follow_emitter};
use crate::lanes::isa::Job;
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::parts::Owner;
use crate::{Particle, inline_lanes};

pub(crate) struct PlaceJob<'a, 't, 'r, P: Particle> {
    pub tile: &'a mut Tile<'t, P>,
    pub runs: &'a mut LaneRuns<'r>,
}

/// Takes the index of the first row among the births of the step.
#[inline_lanes]
impl<P: Particle> Job<u32> for PlaceJob<'_, '_, '_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, &first_birth: &u32) {
        let Self { tile, runs } = self;
        TileLoop { lanes, tile: tile.reborrow() }.each_batch(|batch, index| {
            let first = first_birth + (index * WIDTH) as u32;
            runs.move_to(lanes, first);
            place(batch, |word| lanes.load(runs.word(word)), lanes.counting_from(first), runs.detail);
        });
    }
}

/// One delta for each lane, transposed so that each word of the deltas loads as one lane value.
#[repr(align(32))]
struct LaneDeltas([[u32; WIDTH]; PoseDelta::WORDS]);

impl LaneDeltas {
    #[inline]
    fn set(&mut self, lane: usize, delta: &PackedDelta) {
        self.0.iter_mut().zip(delta).for_each(|(words, &word)| words[lane] = word);
    }
}

/// Takes the pose deltas of the step, indexed by `Owner`.
pub(crate) struct FollowEmitterJob<'a, 't, P: Particle>(pub &'a mut Tile<'t, P>);

#[inline_lanes]
impl<P: Particle> Job<&[PackedDelta]> for FollowEmitterJob<'_, '_, P> {
    type Output = ();

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, deltas: &&[PackedDelta]) {
        let no_change = PoseDelta::NONE.pack();
        let mut lane_deltas = LaneDeltas([[0; WIDTH]; _]);
        let mut lane_owners = [0; WIDTH];
        TileLoop { lanes, tile: self.0.reborrow() }.each_batch(|batch, _| {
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
