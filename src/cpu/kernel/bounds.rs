//! Measuring the bounds, inside the update loop or in a loop of their own.

use crate::lanes::isa::{Isa, Job};
use crate::lanes::ops::{MAX_WIDTH, WIDTH};
use crate::lanes::registers::Registers;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::lanes::{Float, Float3, Mask};
use crate::layout::columns::Columns;
use crate::layout::particle::may_have;
use crate::parts::{Scale, Size};
use crate::sim::bounds::{Bounds, CentreBounds};
use crate::sim::clock::Lag;
use crate::{Batch, Particle, inline_lanes};
use fearless_simd::prelude::*;
use glam::{Vec3, Vec4};

/// A [`CentreBounds`] for each lane, as it is stored between tiles.
///
/// The rows are the lowest x, y and z, then the highest x, y and z, and then the longest side.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct LaneBounds([[f32; MAX_WIDTH]; 7]);

/// [`LaneBounds`] in registers, during a loop.
pub(super) struct LoadedBounds<'a, S: Registers<N>, const N: usize>([Float<SimdLanes<'a, S, N>>; 7]);

impl LaneBounds {
    pub const EMPTY: Self = {
        let (low, high) = ([f32::INFINITY; MAX_WIDTH], [f32::NEG_INFINITY; MAX_WIDTH]);
        Self([low, low, low, high, high, high, [0.0; MAX_WIDTH]])
    };

    #[inline_lanes]
    pub(super) fn load<'a, S: Registers<N>, const N: usize>(
        &self,
        lanes: SimdLanes<'a, S, N>,
    ) -> LoadedBounds<'a, S, N> {
        let load = |index: usize| Float(lanes, S::Floats::from_slice(lanes.0, &self.0[index][..N]));
        LoadedBounds([load(0), load(1), load(2), load(3), load(4), load(5), load(6)])
    }

    /// Combines the lanes. Without a size, every side is 1.
    pub fn extent(&self, has_size: bool) -> CentreBounds {
        let quarters = |row: usize| self.0[row].as_chunks().0.iter().copied().map(Vec4::from_array);
        let lowest = |row| quarters(row).fold(Vec4::INFINITY, Vec4::min).min_element();
        let highest = |row| quarters(row).fold(Vec4::NEG_INFINITY, Vec4::max).max_element();
        let (min, max) = (Vec3::new(lowest(0), lowest(1), lowest(2)), Vec3::new(highest(3), highest(4), highest(5)));
        CentreBounds { centres: Bounds { min, max }, side: if has_size { highest(6) } else { 1.0 } }
    }
}

#[inline(always)]
pub(crate) const fn has_size<P: Particle>() -> bool {
    may_have::<P, Size>() || may_have::<P, Scale>()
}

#[inline_lanes]
impl<'a, S: Registers<N>, const N: usize> LoadedBounds<'a, S, N> {
    /// Grows to hold the particles at `pos`, except those in `skipped` and those with a NaN.
    ///
    /// If `scaled` is false, every `Scale` must be 1. Its three columns are then not read.
    pub fn include<P: Particle>(
        &mut self,
        batch: &Batch<P, SimdLanes<'a, S, N>>,
        pos: Float3<SimdLanes<'a, S, N>>,
        scaled: bool,
        skipped: Mask<SimdLanes<'a, S, N>>,
    ) {
        // `min` and `max` ignore a NaN on their left, so a skipped lane is made NaN.
        let hide_skipped = |value: Float<SimdLanes<'a, S, N>>| Float(value.0, value.0.nan_where(value.1, skipped));
        let [low_x, low_y, low_z, high_x, high_y, high_z, side] = &mut self.0;
        let Float3 { x, y, z } = pos.map(hide_skipped);
        (*low_x, *low_y, *low_z) = (x.min(*low_x), y.min(*low_y), z.min(*low_z));
        (*high_x, *high_y, *high_z) = (x.max(*high_x), y.max(*high_y), z.max(*high_z));
        if has_size::<P>() {
            let longest = if scaled { batch.longest_side() } else { batch.get_or_default::<Size>().abs() };
            *side = hide_skipped(longest).max(*side);
        }
    }

    pub fn store(&self, to: &mut LaneBounds) {
        for index in 0..self.0.len() {
            self.0[index].1.store_slice(&mut to.0[index][..N]);
        }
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
        let mut stored = LaneBounds::EMPTY;
        bounds.store(&mut stored);
        stored.extent(has_size::<P>())
    }
}
