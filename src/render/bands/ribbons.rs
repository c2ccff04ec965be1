//! Joining the particles of each emitter, or of each strip, into a band.

use super::join::{join, mark};
use super::writer::Bands;
use crate::lanes::ops::WIDTH;
use crate::layout::prefetch::prefetch_ends;
use crate::render::Order;
use crate::render::instances::format::{Attribute, as_out};
use crate::render::instances::sort::{Sorter, grow_to};
use crate::render::instances::sort_key::SortKeys;
use crate::render::instances::source::CpuSource;
use crate::render::material::part_columns::PartColumns;
use crate::render::material::style::Style;
use glam::Vec4;

/// The points of a ribbon are scattered in memory, so they are prefetched this early: see `benches/frame.rs`.
const POINTS_AHEAD: usize = 16;

/// Working memory, kept from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Ribbons {
    packed: Vec<Attribute>,
    keys: Vec<u64>,
    rows: Vec<usize>,
    /// The index in `rows` of the head of each ribbon, and then the number of rows.
    starts: Vec<usize>,
    sorter: Sorter,
}

/// A band for each emitter or strip, from its newest particle to its oldest.
pub(crate) struct RibbonBands<'a> {
    ribbons: &'a Ribbons,
    particles: &'a dyn CpuSource,
    ids: Column<'a>,
    owners: Column<'a>,
}

/// It is all zeros if the layout does not have it.
#[derive(Clone, Copy)]
struct Column<'a>(Option<&'a [u32]>);

impl Column<'_> {
    fn word(self, row: usize) -> u32 {
        self.0.map_or(0, |column| column[row])
    }
}

impl Ribbons {
    pub fn arrange<'a>(&'a mut self, particles: &'a dyn CpuSource, style: &Style) -> RibbonBands<'a> {
        let stride = style.format().attribute_count();
        particles.pack(style, 0, as_out(grow_to(&mut self.packed, particles.len() * stride)));
        let columns = style.band_columns();
        let [ids, owners, strips] =
            [columns.id, columns.owner, columns.strip].map(|at| Column(at.map(|at| particles.column(at))));
        let band = |&row: &usize| u64::from(owners.word(row)) << 32 | u64::from(strips.word(row));
        self.sort(particles, &columns, band);
        self.find_starts(band);
        RibbonBands { ribbons: self, particles, ids, owners }
    }

    /// It also removes each row that is alone in its band.
    fn find_starts(&mut self, band: impl Fn(&usize) -> u64) {
        self.starts.clear();
        self.starts.push(0);
        let (mut first, mut kept) = (0, 0);
        while let Some(len) = self.rows[first..].chunk_by(|a, b| band(a) == band(b)).next().map(<[_]>::len) {
            if len > 1 {
                self.rows.copy_within(first..first + len, kept);
                kept += len;
                self.starts.push(kept);
            }
            first += len;
        }
        self.rows.truncate(kept);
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

impl Bands for RibbonBands<'_> {
    fn starts(&self) -> &[usize] {
        &self.ribbons.starts
    }

    fn is_parallel(&self) -> bool {
        self.particles.is_parallel()
    }

    fn build(&self, band: usize, style: &Style, points: &mut [Attribute]) -> usize {
        let Ribbons { packed, rows, starts, .. } = self.ribbons;
        let stride = style.format().attribute_count();
        let packed = |row: usize| &packed[row * stride..][..stride];
        let ribbon = &rows[starts[band]..starts[band + 1]];
        let emitter = self.particles.emitters().of_owner(self.owners.word(ribbon[0])).filter(|it| it.has_jumps());
        let has_jump = |row: usize, next: usize| {
            emitter.is_some_and(|it| it.jumps_before(self.ids.word(row)) != it.jumps_before(self.ids.word(next)))
        };
        for (at, (&row, point)) in ribbon.iter().zip(points.chunks_exact_mut(stride)).enumerate() {
            if let Some(&later) = rows.get(starts[band] + at + POINTS_AHEAD) {
                prefetch_ends(packed(later));
            }
            point.copy_from_slice(packed(row));
            let has_gap_after = ribbon.get(at + 1).is_some_and(|&next| has_jump(row, next));
            mark(point, at as f32 / (ribbon.len() - 1) as f32, has_gap_after);
        }
        join(points, style)
    }
}
