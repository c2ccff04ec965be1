//! Loading batches for lane code that changes nothing.

use crate::lanes::Float3;
use crate::lanes::context::Context;
use crate::lanes::isa::{Isa, Job};
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::layout::batch::PolicyState;
use crate::layout::columns::Columns;
use crate::layout::slots::Slots;
use crate::sim::clock::Lag;
use crate::{Batch, Particle, inline_lanes};
use glam::Vec3;

#[inline_lanes]
impl<P: Particle> Columns<P> {
    /// The batch at `index`. Its step values are garbage, and cannot be set.
    pub(crate) fn read_batch<'a, S: Simd>(
        &'a self,
        lanes: SimdLanes<'a, S>,
        index: usize,
    ) -> Batch<P, SimdLanes<'a, S>> {
        let memory = self.batch(index);
        let parts = Slots::over(lanes, self.layout().column_map(), &memory, 0);
        Batch::load(lanes, parts, memory, PolicyState::default(), Context::default())
    }
}

/// Where the particles of the batch at `index` are drawn.
pub(crate) fn drawn_positions<P: Particle>(columns: &Columns<P>, index: usize, lag: Lag) -> [Vec3; WIDTH] {
    let axes = Isa::run_baseline(columns, DrawnPositionsJob { index, lag });
    std::array::from_fn(|lane| axes.map(|axis| f32::from_bits(axis[lane])).into())
}

struct DrawnPositionsJob {
    index: usize,
    lag: Lag,
}

#[inline_lanes]
impl<P: Particle> Job<Columns<P>> for DrawnPositionsJob {
    type Output = [[u32; WIDTH]; 3];

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, columns: &Columns<P>) -> Self::Output {
        let Float3 { x, y, z } = columns.read_batch(lanes, self.index).drawn_pos(self.lag);
        [lanes.words(x.to_bits()), lanes.words(y.to_bits()), lanes.words(z.to_bits())]
    }
}
