//! Measuring the bounds, inside the update loop or in a loop of their own.

use crate::lanes::isa::{Isa, Job};
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::lanes::{Float, Float3, Mask};
use crate::layout::columns::Columns;
use crate::layout::particle::may_have;
use crate::parts::{Scale, Size};
use crate::sim::bounds::{Bounds, CentreBounds};
use crate::sim::clock::Lag;
use crate::{Batch, Particle, inline_lanes};
use glam::Vec3;

/// A [`CentreBounds`] for each lane, as it is stored between tiles.
///
/// The rows are the lowest x, y and z, then the highest x, y and z, and then the longest side.
#[derive(Clone, Copy)]
pub(crate) struct LaneBounds([[f32; WIDTH]; 7]);

/// [`LaneBounds`] in registers, during a loop.
pub(super) struct LoadedBounds<'a, S: Simd>([Float<SimdLanes<'a, S>>; 7]);

impl LaneBounds {
    pub const EMPTY: Self = {
        let (low, high) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
        Self([low, low, low, high, high, high, [0.0; WIDTH]])
    };

    #[inline_lanes]
    pub(super) fn load<'a, S: Simd>(&self, lanes: SimdLanes<'a, S>) -> LoadedBounds<'a, S> {
        let load = |index: usize| Float::from_bits(lanes.load(bytemuck::cast(self.0[index])));
        LoadedBounds([load(0), load(1), load(2), load(3), load(4), load(5), load(6)])
    }

    /// Combines the lanes.
    pub fn extent<P: Particle>(&self) -> CentreBounds {
        let fold = |index: usize, f: fn(f32, f32) -> f32| self.0[index].into_iter().reduce(f).unwrap_or_default();
        let corner = |first: usize, f| Vec3::new(fold(first, f), fold(first + 1, f), fold(first + 2, f));
        let side = if has_size::<P>() { fold(6, f32::max) } else { 1.0 };
        CentreBounds { centres: Bounds { min: corner(0, f32::min), max: corner(3, f32::max) }, side }
    }
}

#[inline(always)]
const fn has_size<P: Particle>() -> bool {
    may_have::<P, Size>() || may_have::<P, Scale>()
}

#[inline_lanes]
impl<'a, S: Simd> LoadedBounds<'a, S> {
    /// Grows to hold the particles at `pos`, except those in `skipped` and those with a NaN.
    ///
    /// If `scaled` is false, every `Scale` must be 1. Its three columns are then not read.
    pub fn include<P: Particle>(
        &mut self,
        batch: &Batch<P, SimdLanes<'a, S>>,
        pos: Float3<SimdLanes<'a, S>>,
        scaled: bool,
        skipped: Mask<SimdLanes<'a, S>>,
    ) {
        // `min` and `max` ignore a NaN on their left, so a skipped lane is made NaN.
        let hide_skipped = |value: Float<SimdLanes<'a, S>>| Float(value.0, value.0.nan_where(value.1, skipped));
        let [low_x, low_y, low_z, high_x, high_y, high_z, side] = &mut self.0;
        let Float3 { x, y, z } = pos.map(hide_skipped);
        (*low_x, *low_y, *low_z) = (x.min(*low_x), y.min(*low_y), z.min(*low_z));
        (*high_x, *high_y, *high_z) = (x.max(*high_x), y.max(*high_y), z.max(*high_z));
        if has_size::<P>() {
            let longest = if scaled { batch.longest_side() } else { batch.get_or_default::<Size>().abs() };
            *side = hide_skipped(longest).max(*side);
        }
    }

    pub fn store(&self) -> LaneBounds {
        let store = |index: usize| bytemuck::cast(self.0[index].0.words(self.0[index].to_bits()));
        LaneBounds([store(0), store(1), store(2), store(3), store(4), store(5), store(6)])
    }
}

/// Measures the first `len` rows, where they are drawn.
pub(crate) fn measure<P: Particle>(columns: &Columns<P>, len: usize, lag: Lag) -> CentreBounds {
    Isa::run_baseline(columns, MeasureJob { len, lag })
}

struct MeasureJob {
    len: usize,
    lag: Lag,
}

#[inline_lanes]
impl<P: Particle> Job<Columns<P>> for MeasureJob {
    type Output = CentreBounds;

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, columns: &Columns<P>) -> CentreBounds {
        let mut bounds = LaneBounds::EMPTY.load(lanes);
        for index in 0..self.len.div_ceil(WIDTH) {
            let batch = columns.read_batch(lanes, index);
            let padding = !lanes.counting_from((index * WIDTH) as u32).lt(self.len as u32);
            bounds.include(&batch, batch.drawn_pos(self.lag), true, padding);
        }
        bounds.store().extent::<P>()
    }
}
