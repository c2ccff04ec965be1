//! Finding the bounds, within the fused loop or on their own.

use super::pool::CpuPool;
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Host, Isa, Job, Registers, Simd};
use crate::lanes::{Float, Float3, Mask, Uint};
use crate::layout::batch::Pass;
use crate::layout::columns::Columns;
use crate::layout::particle::has;
use crate::parts::{Scale, Size};
use crate::system::bounds::{Bounds, Extent};
use crate::system::clock::Lag;
use crate::{Batch, Particle, inline_lanes};
use glam::Vec3;

/// An [`Extent`] for each lane, as it rests between tiles: the lowest x, y and z, the highest, and the longest side.
#[derive(Clone, Copy)]
pub(super) struct Reach([[f32; WIDTH]; 7]);

pub(super) struct WideReach<'a, S: Simd>([Float<Registers<'a, S>>; 7]);

impl Reach {
    pub const EMPTY: Self = {
        let (low, high) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
        Self([low, low, low, high, high, high, [0.0; WIDTH]])
    };

    #[inline_lanes]
    pub fn load<'a, S: Simd>(&self, lanes: Registers<'a, S>) -> WideReach<'a, S> {
        let load = |index: usize| Float::from_bits(lanes.load(bytemuck::cast(self.0[index])));
        WideReach([load(0), load(1), load(2), load(3), load(4), load(5), load(6)])
    }

    pub fn extent<P: Particle>(&self) -> Extent {
        let fold = |index: usize, f: fn(f32, f32) -> f32| self.0[index].into_iter().reduce(f).unwrap_or_default();
        let corner = |first: usize, f| Vec3::new(fold(first, f), fold(first + 1, f), fold(first + 2, f));
        let side = if sized::<P>() { fold(6, f32::max) } else { 1.0 };
        Extent { centres: Bounds { min: corner(0, f32::min), max: corner(3, f32::max) }, side }
    }
}

#[inline(always)]
const fn sized<P: Particle>() -> bool {
    has::<P, Size>() || has::<P, Scale>()
}

#[inline_lanes]
impl<'a, S: Simd> WideReach<'a, S> {
    /// Takes in the particles at `pos`, but for those in `skipped` and any NaN.
    pub fn include<P: Particle>(
        &mut self,
        batch: &Batch<P, Registers<'a, S>>,
        pos: Float3<Registers<'a, S>>,
        skipped: Mask<Registers<'a, S>>,
    ) {
        let spoil = |value: Float<Registers<'a, S>>| Float(value.0, value.0.spoil(value.1, skipped));
        let [low_x, low_y, low_z, high_x, high_y, high_z, side] = &mut self.0;
        let Float3 { x, y, z } = pos.map(spoil);
        (*low_x, *low_y, *low_z) = (x.min(*low_x), y.min(*low_y), z.min(*low_z));
        (*high_x, *high_y, *high_z) = (x.max(*high_x), y.max(*high_y), z.max(*high_z));
        if sized::<P>() {
            *side = spoil(batch.longest_side()).max(*side);
        }
    }

    pub fn store(&self) -> Reach {
        let store = |index: usize| bytemuck::cast(self.0[index].0.words(self.0[index].to_bits()));
        Reach([store(0), store(1), store(2), store(3), store(4), store(5), store(6)])
    }
}

#[inline_lanes]
impl<P: Particle> Columns<P> {
    /// The batch at `index`, for code that only reads parts.
    pub(crate) fn read_batch<'a, S: Simd>(&self, lanes: Registers<'a, S>, index: usize) -> Batch<P, Registers<'a, S>> {
        let part = |column| lanes.load(self.batch(column, index));
        Batch::load(lanes, part, |_| Uint::constant(lanes, 0), Pass::default(), Host::default())
    }
}

/// Measures the first `len` rows, as they are drawn.
pub(super) struct Measure {
    pub len: usize,
    pub lag: Lag,
}

#[inline_lanes]
impl<P: Particle> Job<Columns<P>> for Measure {
    type Output = Extent;

    fn run<S: Simd>(self, lanes: Registers<'_, S>, columns: &Columns<P>) -> Extent {
        let mut reach = Reach::EMPTY.load(lanes);
        for index in 0..self.len.div_ceil(WIDTH) {
            let batch = columns.read_batch(lanes, index);
            let garbage = !lanes.counting_from((index * WIDTH) as u32).lt(self.len as u32);
            reach.include(&batch, batch.drawn_pos(self.lag), garbage);
        }
        reach.store().extent::<P>()
    }
}

/// Where the particles of one batch are drawn.
pub(crate) fn drawn_positions<P: Particle>(pool: &CpuPool<P>, index: usize, lag: Lag) -> [Vec3; WIDTH] {
    struct Drawn(usize, Lag);

    #[inline_lanes]
    impl<P: Particle> Job<Columns<P>> for Drawn {
        type Output = [[u32; WIDTH]; 3];

        fn run<S: Simd>(self, lanes: Registers<'_, S>, columns: &Columns<P>) -> Self::Output {
            let Float3 { x, y, z } = columns.read_batch(lanes, self.0).drawn_pos(self.1);
            [lanes.words(x.to_bits()), lanes.words(y.to_bits()), lanes.words(z.to_bits())]
        }
    }

    let axes = Isa::run_baseline(&pool.columns, Drawn(index, lag));
    std::array::from_fn(|lane| axes.map(|axis| f32::from_bits(axis[lane])).into())
}
