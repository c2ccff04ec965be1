//! Choosing which of a system's particles are drawn, and in what order.

use super::cull::is_instance_visible;
use super::format::{Attribute, Format, Out, as_out};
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
    packed: Vec<Attribute>,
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
            let stride = format.attribute_count();
            let instance = |row: u32| &self.packed[row as usize * stride..][..stride];
            self.entries.retain(|entry| is_instance_visible(frustum, instance(entry.row), style, format));
        }
        self.sort(particles, style, style.order, frustum.depth);
        self.entries.len()
    }

    /// Fills `out` with the arranged instances from `first` on.
    pub fn gather(&self, format: Format, first: usize, mut out: Out<'_>) {
        let packed = bytemuck::cast_slice::<Attribute, u8>(&self.packed);
        let bytes = format.bytes() as usize;
        let rows = self.entries[first..][..out.len() / bytes].iter().map(|entry| entry.row as usize);
        // For a plain quad the length is a constant, so the copy needs no call to `memcpy`.
        if bytes == Format::PLAIN_BYTES {
            let packed = packed.as_chunks::<{ Format::PLAIN_BYTES }>().0;
            out.into_chunks().0.write_iter(rows.map(|row| packed[row]));
        } else {
            for (row, at) in rows.zip((0..).step_by(bytes)) {
                out.slice(at..at + bytes).copy_from_slice(&packed[row * bytes..][..bytes]);
            }
        }
    }

    /// Appends a band for each emitter to `points`, from its newest particle to its oldest.
    /// Returns the number of segments.
    pub fn ribbons(&mut self, particles: &dyn CpuSource, style: &Style, points: &mut Vec<Attribute>) -> usize {
        self.pack_all(particles, style);
        self.sort(particles, style, Order::NewestFirst, Vec4::ZERO);
        let owners = style.columns.owner.map(|at| particles.column(at));
        self.entries.iter_mut().for_each(|entry| entry.key = owners.map_or(0, |owners| owners[entry.row as usize]));
        self.sorter.sort(&mut self.entries);

        let stride = style.format().attribute_count();
        let ids = style.columns.id.map_or(&[][..], |at| particles.column(at));
        let mut segments = 0;
        for ribbon in self.entries.chunk_by(|a, b| a.key == b.key).filter(|ribbon| ribbon.len() > 1) {
            let start = points.len();
            ribbon.iter().for_each(|entry| points.extend(&self.packed[entry.row as usize * stride..][..stride]));
            let along = |point: usize| point as f32 / (ribbon.len() - 1) as f32;
            let emitter = particles.emitters().of_owner(ribbon[0].key);
            let jumps =
                |point: usize| emitter.map_or(0, |emitter| emitter.jumps_before(ids[ribbon[point].row as usize]));
            segments += join(&mut points[start..], style, along, |point| jumps(point) != jumps(point + 1));
        }
        segments
    }

    /// Packs every particle, and makes an entry for each.
    fn pack_all(&mut self, particles: &dyn CpuSource, style: &Style) {
        particles.pack(style, 0, as_out(grow_to(&mut self.packed, particles.len() * style.format().attribute_count())));
        self.entries.clear();
        self.entries.extend((0..particles.len() as u32).map(|row| Entry { key: 0, row }));
    }

    /// Puts the entries in `order`. `depth` is `Frustum::depth`.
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

/// Grows `memory` if needed, and returns its first `len` attributes.
/// It never shrinks, so it does not have to be filled with zeros again.
fn grow_to(memory: &mut Vec<Attribute>, len: usize) -> &mut [Attribute] {
    memory.resize(memory.len().max(len), [0; 4]);
    &mut memory[..len]
}
