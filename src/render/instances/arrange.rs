//! Choosing which of a system's particles are drawn, and in what order.

use super::cull::sees_instance;
use super::format::{Block, Format, Out, out};
use super::sort::{Entry, Sorter};
use super::sort_key::SortKey;
use super::source::CpuSource;
use crate::render::Order;
use crate::render::bands::join::join;
use crate::render::frustum::Frustum;
use crate::render::material::style::Style;
use glam::Vec4;

/// Working memory, kept from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Arranger {
    packed: Vec<Block>,
    entries: Vec<Entry>,
    /// One sort key for each particle.
    keys: Vec<u32>,
    sorter: Sorter,
}

impl Arranger {
    /// Packs, culls and sorts the particles for `gather`, and returns how many are left.
    pub fn arrange(&mut self, particles: &dyn CpuSource, style: &Style, frustum: &Frustum) -> usize {
        self.pack_all(particles, style);
        if style.cull_each {
            let format = style.format();
            let instance = |row: u32| &self.packed[row as usize * format.blocks()..][..format.blocks()];
            self.entries.retain(|entry| sees_instance(frustum, instance(entry.row), style, format));
        }
        self.sort(particles, style, style.order, frustum.depth);
        self.entries.len()
    }

    /// Fills `out` with the arranged instances from `first` on.
    pub fn gather(&self, format: Format, first: usize, mut out: Out<'_>) {
        let (packed, bytes) = (bytemuck::cast_slice::<Block, u8>(&self.packed), format.bytes() as usize);
        let rows = self.entries[first..][..out.len() / bytes].iter().map(|entry| entry.row as usize);
        // The plain quad gets a copy of known length in place of a call.
        if bytes == Format::PLAIN_BYTES {
            let packed = packed.as_chunks::<{ Format::PLAIN_BYTES }>().0;
            out.into_chunks().0.write_iter(rows.map(|row| packed[row]));
        } else {
            for (row, at) in rows.zip((0..).step_by(bytes)) {
                out.slice(at..at + bytes).copy_from_slice(&packed[row * bytes..][..bytes]);
            }
        }
    }

    /// Appends a strip for each emitter to `points`, from its newest particle to its oldest, and counts the segments.
    pub fn ribbons(&mut self, particles: &dyn CpuSource, style: &Style, points: &mut Vec<Block>) -> usize {
        self.pack_all(particles, style);
        self.sort(particles, style, Order::NewestFirst, Vec4::ZERO);
        let owners = style.columns.owner.map(|at| particles.column(at));
        self.entries.iter_mut().for_each(|entry| entry.key = owners.map_or(0, |owners| owners[entry.row as usize]));
        self.sorter.sort(&mut self.entries);

        let (blocks, mut segments) = (style.format().blocks(), 0);
        for ribbon in self.entries.chunk_by(|a, b| a.key == b.key).filter(|ribbon| ribbon.len() > 1) {
            let start = points.len();
            ribbon.iter().for_each(|entry| points.extend(&self.packed[entry.row as usize * blocks..][..blocks]));
            segments += join(&mut points[start..], style, |point| point as f32 / (ribbon.len() - 1) as f32);
        }
        segments
    }

    /// Packs every particle, and makes an entry for each.
    fn pack_all(&mut self, particles: &dyn CpuSource, style: &Style) {
        particles.pack(style, 0, out(room(&mut self.packed, particles.len() * style.format().blocks())));
        self.entries.clear();
        self.entries.extend((0..particles.len() as u32).map(|row| Entry { key: 0, row }));
    }

    /// Puts the entries in `order`. `depth` is that of the frustum.
    fn sort(&mut self, particles: &dyn CpuSource, style: &Style, order: Order, depth: Vec4) {
        let mut keys = SortKey::for_order(order, &style.columns, depth);
        let Some(main_key) = keys.next() else { return };
        if order == Order::NewestFirst {
            // Particles that tie on every key are then in the exact reverse of `OldestFirst` too.
            self.entries.reverse();
        }
        particles.sort_keys(main_key, &mut self.keys);
        self.entries.iter_mut().for_each(|entry| entry.key = self.keys[entry.row as usize]);
        self.sorter.sort(&mut self.entries);
        if let Some(tie_key) = keys.next() {
            particles.sort_keys(tie_key, &mut self.keys);
            self.sorter.break_ties(&mut self.entries, |row| self.keys[row as usize]);
        }
    }
}

/// The first `blocks` of `memory`, which never shrinks so that it need not be cleared again.
fn room(memory: &mut Vec<Block>, blocks: usize) -> &mut [Block] {
    memory.resize(memory.len().max(blocks), [0; 4]);
    &mut memory[..blocks]
}
