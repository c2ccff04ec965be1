//! Choosing which of a system's particles are drawn, and in what order.

use super::cull::sees_instance;
use super::draw::OnHost;
use super::format::{Block, Format, Out, floats, out};
use super::sort::{Entry, Sorter, float_key};
use super::strip;
use super::style::{Order, Style};
use super::view::Sight;

/// Instances are packed this many at a time, so that their depths are read from the first-level cache.
const TILE: usize = 512;

/// Working memory, kept from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Arranger {
    packed: Vec<Block>,
    entries: Vec<Entry>,
    sorter: Sorter,
}

impl Arranger {
    /// Culls and orders the particles for `gather`, and returns how many are left.
    pub fn arrange(&mut self, particles: &dyn OnHost, style: &Style, sight: &Sight) -> usize {
        let format = style.format();
        let entry = |(instance, row): (&[Block], u32)| {
            let depth = sight.depth.dot(floats(instance[Format::PLACE]).with_w(1.0));
            Entry { key: float_key(-depth), row }
        };
        let seen = |(instance, _): &(&[Block], u32)| sees_instance(sight, instance, style, format);
        self.entries.clear();
        let tiles = room(&mut self.packed, particles.len() * format.blocks()).chunks_mut(TILE * format.blocks());
        for (tile, first) in tiles.zip((0..).step_by(TILE)) {
            particles.pack(style, first as usize, out(tile));
            let instances = tile.chunks_exact(format.blocks()).zip(first..first + TILE as u32);
            if style.cull_each {
                self.entries.extend(instances.filter(seen).map(entry));
            } else {
                self.entries.extend(instances.map(entry));
            }
        }

        let births = Births::new(particles, style);
        match style.order {
            Order::Unsorted => {}
            Order::Depth => {
                self.sorter.sort(&mut self.entries);
                self.sorter.break_ties(&mut self.entries, |row| births.by_id(row).or(births.by_age(row)).unwrap_or(0));
            }
            Order::OldestFirst => self.sort_by_birth(&births),
            Order::NewestFirst => {
                self.sort_by_birth(&births);
                self.entries.reverse();
            }
        }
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
    pub fn ribbons(&mut self, particles: &dyn OnHost, style: &Style, points: &mut Vec<Block>) -> usize {
        particles.pack(style, 0, out(room(&mut self.packed, particles.len() * style.format().blocks())));
        self.entries.clear();
        self.entries.extend((0..particles.len() as u32).map(|row| Entry { key: 0, row }));
        self.sort_by_birth(&Births::new(particles, style));
        self.entries.reverse();
        let owners = style.carried.owner.map(|at| particles.column(at));
        self.entries.iter_mut().for_each(|entry| entry.key = owners.map_or(0, |owners| owners[entry.row as usize]));
        self.sorter.sort(&mut self.entries);

        let (blocks, mut segments) = (style.format().blocks(), 0);
        for ribbon in self.entries.chunk_by(|a, b| a.key == b.key).filter(|ribbon| ribbon.len() > 1) {
            let start = points.len();
            ribbon.iter().for_each(|entry| points.extend(&self.packed[entry.row as usize * blocks..][..blocks]));
            segments += strip::join(&mut points[start..], style, |point| point as f32 / (ribbon.len() - 1) as f32);
        }
        segments
    }

    fn sort_by_birth(&mut self, births: &Births<'_>) {
        self.entries.iter_mut().for_each(|entry| entry.key = births.by_age(entry.row).unwrap_or(0));
        self.sorter.sort(&mut self.entries);
        self.sorter.break_ties(&mut self.entries, |row| births.by_id(row).unwrap_or(0));
    }
}

/// The first `blocks` of `memory`, which never shrinks so that it need not be cleared again.
fn room(memory: &mut Vec<Block>, blocks: usize) -> &mut [Block] {
    memory.resize(memory.len().max(blocks), [0; 4]);
    &mut memory[..blocks]
}

/// Two keys that rise with the time of a particle's birth, where the layout has the parts for them.
struct Births<'a> {
    ages: Option<&'a [u32]>,
    ids: Option<&'a [u32]>,
}

impl<'a> Births<'a> {
    fn new(particles: &'a dyn OnHost, style: &Style) -> Self {
        let column = |at| particles.column(at);
        Self { ages: style.carried.age.map(column), ids: style.carried.id.map(column) }
    }

    fn by_age(&self, row: u32) -> Option<u32> {
        self.ages.map(|ages| float_key(-f32::from_bits(ages[row as usize])))
    }

    /// Ids wrap round, so they are measured from that of some living particle.
    fn by_id(&self, row: u32) -> Option<u32> {
        self.ids.map(|ids| ids[row as usize].wrapping_sub(ids[0]) ^ 1 << 31)
    }
}
