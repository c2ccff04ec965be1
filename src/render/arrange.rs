//! Choosing which of a system's particles are drawn, and in what order.

use super::cull::sees_instance;
use super::draw::OnHost;
use super::format::{Block, Format, floats};
use super::sort::{Entry, Sorter, float_key};
use super::strip;
use super::style::{Order, Style};
use super::view::Sight;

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
        self.pack(particles, style);
        let instances = self.packed.chunks_exact(format.blocks()).zip(0..particles.len() as u32);
        let entry = |(instance, row): (&[Block], u32)| {
            let depth = sight.depth.dot(floats(instance[Format::PLACE]).with_w(1.0));
            Entry { key: float_key(-depth), row }
        };
        self.entries.clear();
        if style.cull_each {
            self.entries
                .extend(instances.filter(|(instance, _)| sees_instance(sight, instance, style, format)).map(entry));
        } else {
            self.entries.extend(instances.map(entry));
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
    pub fn gather(&self, format: Format, first: usize, out: &mut [Block]) {
        let entries = &self.entries[first..];
        // The plain quad gets a copy of known length in place of a call.
        if format.blocks() == 2 {
            let packed = self.packed.as_chunks::<2>().0;
            out.as_chunks_mut().0.iter_mut().zip(entries).for_each(|(to, entry)| *to = packed[entry.row as usize]);
        } else {
            for (to, entry) in out.chunks_exact_mut(format.blocks()).zip(entries) {
                to.copy_from_slice(&self.packed[entry.row as usize * to.len()..][..to.len()]);
            }
        }
    }

    /// Appends a strip for each emitter to `points`, from its newest particle to its oldest, and counts the segments.
    pub fn ribbons(&mut self, particles: &dyn OnHost, style: &Style, points: &mut Vec<Block>) -> usize {
        self.pack(particles, style);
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

    fn pack(&mut self, particles: &dyn OnHost, style: &Style) {
        let blocks = particles.len() * style.format().blocks();
        self.packed.resize(self.packed.len().max(blocks), [0; 4]);
        particles.pack(style, 0, &mut self.packed[..blocks]);
    }

    fn sort_by_birth(&mut self, births: &Births<'_>) {
        self.entries.iter_mut().for_each(|entry| entry.key = births.by_age(entry.row).unwrap_or(0));
        self.sorter.sort(&mut self.entries);
        self.sorter.break_ties(&mut self.entries, |row| births.by_id(row).unwrap_or(0));
    }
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
