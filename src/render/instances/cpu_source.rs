//! Reading the particles of a CPU system, for the renderer.

use super::format::{Attribute, Format, Out, take_front};
use super::pack::pack_batch;
use super::sort_key::{SortKey, SortKeys};
use super::source::{CpuSource, PackedWaypoint};
use super::tint::tint_batch;
use super::transpose::{transpose, write_plain};
use crate::affect::EventKind;
use crate::cpu::kernel::single::{SingleMemory, single_batch};
use crate::cpu::pool::CpuPool;
use crate::emit::emitters::Emitters;
use crate::emit::group::DrawnTint;
use crate::lanes::Uint;
use crate::lanes::isa::{Isa, Job};
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::layout::Layout;
use crate::layout::column_set::ColumnSet;
use crate::layout::columns::Columns;
use crate::layout::particle::may_have;
use crate::layout::table::MAX_COLUMNS;
use crate::parts::{Color, Color8, Frame, Id, Owner, Pos, Rotation, Size};
use crate::render::material::style::Style;
use crate::sim::bounds::CentreBounds;
use crate::sim::clock::Lag;
use crate::sim::pool::Pool;
use crate::sim::simulation::Simulation;
use crate::sim::space::OwnSpace;
use crate::{Particle, inline_lanes};
use fearless_simd::prelude::*;

impl<P: Particle> CpuSource for Simulation<CpuPool<P>> {
    fn len(&self) -> usize {
        self.pool.counters().alive
    }

    fn extent(&self) -> CentreBounds {
        self.pool.extent(self.clock.lag())
    }

    fn time(&self) -> f64 {
        self.emitters.plan.time - f64::from(self.clock.lag().seconds)
    }

    fn emitters(&self) -> &Emitters {
        &self.emitters
    }

    fn space(&self) -> Option<OwnSpace> {
        self.space
    }

    fn column(&self, index: usize) -> &[u32] {
        self.pool.columns.slices(index, self.len()).next().expect("a style names its own layout's columns")
    }

    fn prefetch_rows(&self) {
        let layout = self.pool.layout();
        let look = [layout.columns_of::<Color>(), layout.columns_of::<Color8>(), layout.columns_of::<Frame>()];
        let shape = [layout.columns_of::<Size>(), layout.columns_of::<Rotation>()];
        let columns = look.into_iter().chain(shape).fold(layout.columns_of::<Pos>(), ColumnSet::union);
        self.pool.columns.prefetch_start(columns, self.len());
    }

    fn pack_with(&self, style: &Style, format: Format, tints: &[DrawnTint], first: usize, out: Out<'_>) {
        self.pool.isa.run(&self.pool.columns, PackJob { style, format, tints, lag: self.clock.lag(), first, out });
    }

    fn sort_keys(&self, by: SortKeys, first: usize, keys: &mut [u64]) {
        let job = SortKeysJob { by, lag: self.clock.lag(), next_id: self.emitters.next_id, first, keys };
        self.pool.isa.run(&self.pool.columns, job);
    }

    fn is_parallel(&self) -> bool {
        self.pool.parallel
    }

    fn each_waypoint(&self, serial: u64, style: &Style, format: Format, f: &mut dyn FnMut(PackedWaypoint<'_>)) -> u64 {
        let waypoints = &self.pool.events.waypoints;
        let layout = self.pool.layout();
        let mut row = [0; MAX_COLUMNS];
        for waypoint in waypoints.read().iter().filter(|waypoint| waypoint.serial > serial) {
            let event = &waypoint.event;
            layout.write(&event.particle, |column, word| row[column] = word);
            layout.write_part::<Pos>(event.position(), |column, word| row[column] = word);
            let instance = Isa::run_baseline(&row, PackOneJob { style, format, layout });
            f(PackedWaypoint {
                kind: event.kind,
                id: event.particle.try_get::<Id>().unwrap_or_default(),
                owner: event.particle.try_get::<Owner>().unwrap_or_default(),
                time: waypoint.time,
                instance: &instance.as_flattened()[..style.stride_of(format) / size_of::<u32>()],
            });
        }
        waypoints.dropped
    }

    fn each_waypoint_id(&self, serial: u64, f: &mut dyn FnMut(EventKind, u32)) {
        let waypoints = self.pool.events.waypoints.read().iter().filter(|waypoint| waypoint.serial > serial);
        waypoints
            .for_each(|waypoint| f(waypoint.event.kind, waypoint.event.particle.try_get::<Id>().unwrap_or_default()));
    }
}

/// Packs the particle that has these words.
struct PackOneJob<'a, P: Particle> {
    style: &'a Style,
    format: Format,
    layout: Layout<P>,
}

#[inline_lanes]
impl<P: Particle> Job<[u32; MAX_COLUMNS]> for PackOneJob<'_, P> {
    type Output = [Attribute; Format::MAX_ATTRIBUTES];

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, row: &[u32; MAX_COLUMNS]) -> Self::Output {
        let mut memory = SingleMemory::default();
        let batch = single_batch(lanes, self.layout, row, &mut memory);
        let lanes = batch.lanes;
        let column = |column: usize| Uint::constant(lanes, row[column]);
        let mut instance = [[0; 4]; Format::MAX_ATTRIBUTES];
        pack_batch(&batch, Lag::NONE, (self.format, &self.style.shader_parts), column, |attribute, words| {
            instance[attribute] = words.map(|word| lanes.words(word)[0]);
        });
        instance
    }
}

struct SortKeysJob<'a> {
    by: SortKeys,
    lag: Lag,
    next_id: u32,
    first: usize,
    keys: &'a mut [u64],
}

#[inline_lanes]
impl<P: Particle> Job<Columns<P>> for SortKeysJob<'_> {
    type Output = ();

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, columns: &Columns<P>) {
        // A loop that tests the lag loads the velocity either way: see the sorting row of `benches/frame.rs`.
        let lag = self.lag;
        if lag.seconds == 0.0 {
            self.write_keys(lanes, columns, Lag::NONE)
        } else {
            self.write_keys(lanes, columns, lag)
        }
    }
}

#[inline_lanes]
impl SortKeysJob<'_> {
    fn write_keys<P: Particle, S: Simd>(self, lanes: SimdLanes<'_, S>, columns: &Columns<P>, lag: Lag) {
        for (keys, index) in self.keys.as_chunks_mut::<WIDTH>().0.iter_mut().zip(self.first / WIDTH..) {
            let batch = columns.read_batch(lanes, index);
            let evaluate = |key: Option<SortKey>| match key {
                Some(key) => key.evaluate(&batch, lag, crate::lanes::Operand::widen(self.next_id, batch.lanes)).1,
                None => Uint::constant(lanes, 0).1,
            };
            let (main, tie) = (evaluate(self.by.main), evaluate(self.by.tie));
            let (front, back) =
                if cfg!(target_endian = "little") { tie.interleave(main) } else { main.interleave(tie) };
            *keys = bytemuck::cast([front.to_array(), back.to_array()]);
        }
    }
}

struct PackJob<'a, 'o> {
    style: &'a Style,
    format: Format,
    tints: &'a [DrawnTint],
    lag: Lag,
    first: usize,
    out: Out<'o>,
}

#[inline_lanes]
impl<P: Particle> Job<Columns<P>> for PackJob<'_, '_> {
    type Output = ();

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, columns: &Columns<P>) {
        let Self { style, format, tints, lag, first, mut out } = self;
        let mut index = first / WIDTH;
        // The format of a plain quad is a constant here, so its words go straight from registers to `out`.
        // See the packing row of benches/frame.rs.
        let plain = Format {
            motion: false,
            beam: false,
            scale: false,
            scaled_width: false,
            orientation: false,
            shader_parts: 0,
            ..format
        };
        let stride = style.stride_of(format);
        if format == plain && tints.is_empty() {
            let mut pack_plain = |stride: usize| {
                while out.len() >= WIDTH * stride {
                    let mut words = [[Uint::constant(lanes, 0); 4]; 2];
                    let (batch, zero) = (columns.read_batch(lanes, index), words[0][0]);
                    pack_batch(&batch, lag, (plain, &[]), |_| zero, |attribute, packed| words[attribute] = packed);
                    write_plain(words, stride, take_front(&mut out, WIDTH * stride));
                    index += 1;
                }
            };
            // A layout that is known at compile time needs only one of these loops.
            if const { may_have::<P, Rotation>() || may_have::<P, Frame>() } && stride == Format::PLAIN_BYTES {
                pack_plain(Format::PLAIN_BYTES);
            } else if const { may_have::<P, Color8>() } && stride == Format::TRIMMED_COLOR8_BYTES {
                pack_plain(Format::TRIMMED_COLOR8_BYTES);
            } else if const { may_have::<P, Color>() || !may_have::<P, Color8>() } && stride == Format::TRIMMED_BYTES {
                pack_plain(Format::TRIMMED_BYTES);
            }
        }
        let mut batch = [[0; 4]; WIDTH * Format::MAX_ATTRIBUTES];
        while !out.is_empty() {
            let column = |column| lanes.load(columns.batch(index).load(column));
            pack_batch(
                &columns.read_batch(lanes, index),
                lag,
                (format, &style.shader_parts),
                column,
                |attribute, words| {
                    for (row, words) in transpose(words).into_iter().enumerate() {
                        batch[row * format.attribute_count() + attribute] = words;
                    }
                },
            );
            if const { may_have::<P, Owner>() } && !tints.is_empty() {
                tint_batch(&columns.read_batch(lanes, index), tints, style, &mut batch);
            }
            write_instances(&batch, stride, take_front(&mut out, WIDTH * stride));
            index += 1;
        }
    }
}

/// Writes as many instances of `batch` as `out` has room for.
fn write_instances(batch: &[Attribute], stride: usize, mut out: Out<'_>) {
    let bytes = bytemuck::cast_slice(batch);
    if stride < Format::PLAIN_BYTES {
        for (at, instance) in (0..out.len()).step_by(stride).zip(bytes.chunks(Format::PLAIN_BYTES)) {
            out.slice(at..at + stride).copy_from_slice(&instance[..stride]);
        }
    } else {
        out.copy_from_slice(&bytes[..out.len()]);
    }
}
