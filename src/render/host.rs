//! Drawing a CPU system.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x4};

use super::draw::{OnHost, Source};
use super::format::{Block, Format, Out};
use super::style::Style;
use super::{Draw, Material, pack};
use crate::lanes::Uint;
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Job, Registers, Simd};
use crate::layout::columns::Columns;
use crate::parts::Pos;
use crate::system::backend::Pool;
use crate::system::bounds::Extent;
use crate::system::clock::Lag;
use crate::{Has, System, inline_lanes};

impl<P: Has<Pos>> System<P> {
    pub(crate) fn draw_from_host<'a>(&'a self, material: &'a Material<P>) -> Draw<'a> {
        Draw { source: Source::Host(self), style: &material.style }
    }
}

impl<P: Has<Pos>> OnHost for System<P> {
    fn len(&self) -> usize {
        self.len()
    }

    fn extent(&self) -> Extent {
        self.control.pool.extent(self.control.clock.lag())
    }

    fn time(&self) -> f64 {
        self.time() - f64::from(self.control.clock.lag().seconds)
    }

    fn column(&self, index: usize) -> &[u32] {
        self.control.pool.columns.slices(index, self.len()).next().expect("a style names its own layout's columns")
    }

    fn pack(&self, style: &Style, first: usize, out: Out<'_>) {
        let pool = &self.control.pool;
        pool.isa.run(&pool.columns, Pack { style, lag: self.control.clock.lag(), first, out });
    }
}

struct Pack<'a, 'o> {
    style: &'a Style,
    lag: Lag,
    first: usize,
    out: Out<'o>,
}

#[inline_lanes]
impl<P: Has<Pos>> Job<Columns<P>> for Pack<'_, '_> {
    type Output = ();

    fn run<S: Simd>(self, lanes: Registers<'_, S>, columns: &Columns<P>) {
        let Self { style, lag, first, mut out } = self;
        let (format, mut index) = (style.format(), first / WIDTH);
        let mut pack_next = |format: Format, parts: &[Range<usize>], batch: &mut [Block]| {
            let column = |column| lanes.load(columns.batch(column, index));
            pack::instance(&columns.read_batch(lanes, index), lag, (format, parts), column, |block, words| {
                for (row, words) in transpose(words).into_iter().enumerate() {
                    batch[row * format.blocks() + block] = words;
                }
            });
            index += 1;
        };
        // With its format a constant, a plain quad goes from registers to `out`. See the packing row of benches/frame.rs.
        let plain = Format { motion: false, scale: false, orientation: false, parts: 0, ..format };
        if format == plain {
            let (whole, rest) = out.into_chunks::<{ WIDTH * Format::PLAIN_BYTES }>();
            for to in whole {
                let mut batch = [[0; 4]; WIDTH * 2];
                pack_next(plain, &[], &mut batch);
                to.write(bytemuck::cast(batch));
            }
            out = rest;
        }
        let mut batch = [[0; 4]; WIDTH * Format::MAX_BLOCKS];
        while !out.is_empty() {
            pack_next(format, &style.parts, &mut batch);
            let bytes = out.len().min(WIDTH * format.bytes() as usize);
            let (mut to, rest) = out.split_at(bytes);
            to.copy_from_slice(&bytemuck::cast_slice(&batch)[..bytes]);
            out = rest;
        }
    }
}

/// Turns four words of eight particles into eight blocks.
#[inline_lanes]
fn transpose<S: Simd>([x, y, z, w]: [Uint<Registers<'_, S>>; 4]) -> [Block; WIDTH] {
    let square = |x: u32x4<S>, y: u32x4<S>, z: u32x4<S>, w: u32x4<S>| {
        let (even, odd) = (x.interleave(z), y.interleave(w));
        let ((a, b), (c, d)) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
        [a.to_array(), b.to_array(), c.to_array(), d.to_array()]
    };
    let (x, y, z, w) = (x.1.split(), y.1.split(), z.1.split(), w.1.split());
    bytemuck::cast([square(x.0, y.0, z.0, w.0), square(x.1, y.1, z.1, w.1)])
}
