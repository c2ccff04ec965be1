//! Joining the particles of each emitter, or of each strip, into a band.

use super::join::join;
use crate::lanes::ops::WIDTH;
use crate::render::Order;
use crate::render::instances::format::{Attribute, as_out};
use crate::render::instances::sort::{Sorter, grow_to};
use crate::render::instances::sort_key::SortKeys;
use crate::render::instances::source::CpuSource;
use crate::render::material::part_columns::PartColumns;
use crate::render::material::style::Style;
use glam::Vec4;

/// Working memory, kept from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Ribbons {
    packed: Vec<Attribute>,
    keys: Vec<u64>,
    rows: Vec<usize>,
    sorter: Sorter,
}

impl Ribbons {
    /// Appends a band for each emitter to `points`, from its newest particle to its oldest.
    /// Returns the number of segments.
    pub fn append(&mut self, particles: &dyn CpuSource, style: &Style, points: &mut Vec<Attribute>) -> usize {
        let stride = style.format().attribute_count();
        particles.pack(style, 0, as_out(grow_to(&mut self.packed, particles.len() * stride)));
        let columns = style.band_columns();
        let [ids, owners, strips] = [columns.id, columns.owner, columns.strip].map(|at| Some(particles.column(at?)));
        let word = |column: Option<&[u32]>, row: usize| column.map_or(0, |column| column[row]);
        let band = |&row: &usize| u64::from(word(owners, row)) << 32 | u64::from(word(strips, row));
        self.sort(particles, &columns, band);

        let mut segments = 0;
        for ribbon in self.rows.chunk_by(|a, b| band(a) == band(b)).filter(|ribbon| ribbon.len() > 1) {
            let start = points.len();
            ribbon.iter().for_each(|&row| points.extend(&self.packed[row * stride..][..stride]));
            let along = |point: usize| point as f32 / (ribbon.len() - 1) as f32;
            let emitter = particles.emitters().of_owner(word(owners, ribbon[0]));
            let jumps = |point: usize| emitter.map_or(0, |emitter| emitter.jumps_before(word(ids, ribbon[point])));
            segments += join(&mut points[start..], style, along, |point| jumps(point) != jumps(point + 1));
        }
        segments
    }

    /// Fills `rows` in order of band, and then from new to old.
    fn sort(&mut self, particles: &dyn CpuSource, columns: &PartColumns, band: impl Fn(&usize) -> u64) {
        let by = SortKeys::for_order(Order::NewestFirst, columns, Vec4::ZERO);
        particles.sort_keys(by, 0, grow_to(&mut self.keys, particles.len().next_multiple_of(WIDTH)));
        let keys = &mut self.keys[..particles.len()];
        self.rows.clear();
        self.rows.extend(self.sorter.sort(keys, by.reverses_ties()).iter().map(|entry| entry.index()));
        keys.iter_mut().zip(&self.rows).for_each(|(key, row)| *key = band(row));
        let by_band = self.sorter.sort(keys, false);
        // The keys are no longer needed, so they hold the rows while those are moved.
        keys.iter_mut().zip(&self.rows).for_each(|(key, &row)| *key = row as u64);
        self.rows.iter_mut().zip(by_band).for_each(|(row, entry)| *row = keys[entry.index()] as usize);
    }
}
