//! Finding the rows whose trails need work of their own in a frame.

use crate::affect::EventKind;
use crate::inline_lanes;
use crate::lanes::Float;
use crate::lanes::isa::{Isa, Job};
use crate::lanes::ops::WIDTH;
use crate::lanes::simd::{Simd, SimdLanes};
use crate::render::instances::source::CpuSource;

const NO_TRAIL: u32 = u32::MAX;

/// What each row held when it was last recorded.
#[derive(Clone, Debug, Default)]
pub(super) struct KnownRows {
    ids: Vec<u32>,
    ages: Vec<f32>,
    /// The index of the trail that shares the samples of each row.
    trails: Vec<u32>,
    next_id: u32,
    /// Indexed by the low bits of an id: whether that particle may have a waypoint.
    has_waypoint: Vec<bool>,
}

/// The ids of the particles, and their ages. Without `Life`, the ages are empty.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub ids: &'a [u32],
    pub ages: &'a [f32],
}

impl Rows<'_> {
    pub fn age(&self, row: usize) -> f32 {
        self.ages.get(row).copied().unwrap_or(0.0)
    }
}

impl KnownRows {
    pub fn set_trail(&mut self, row: usize, trail: usize) {
        self.trails[row] = trail as u32;
    }

    pub fn forget_trails(&mut self) {
        self.trails.fill(NO_TRAIL);
    }

    /// The age that the particle in `row` had.
    pub fn age(&self, row: usize) -> f32 {
        self.ages.get(row).copied().unwrap_or(0.0)
    }

    /// Lists in `changed` each row that has no trail, has another particle, or may have passed a waypoint.
    ///
    /// Calls `release` with the trail that such a row had, and with those of the rows that are gone. It also gets the
    /// age that its particle had.
    pub fn update(
        &mut self,
        particles: &dyn CpuSource,
        rows: Rows<'_>,
        serial: u64,
        changed: &mut Vec<usize>,
        mut release: impl FnMut(usize, f32),
    ) {
        let common = self.ids.len().min(rows.ids.len());
        let has_waypoints = self.mark_waypoints(particles, serial);
        changed.clear();
        Isa::best().run(&*self, CompareJob { rows, common, has_waypoints, changed });
        for row in changed.iter().copied().chain(common..self.ids.len()) {
            match std::mem::replace(&mut self.trails[row], NO_TRAIL) {
                NO_TRAIL => {}
                trail => release(trail as usize, self.age(row)),
            }
        }
        changed.extend(common..rows.ids.len());
        self.ids.resize(rows.ids.len(), 0);
        changed.iter().for_each(|&row| self.ids[row] = rows.ids[row]);
        rows.ages.clone_into(&mut self.ages);
        self.trails.resize(rows.ids.len(), NO_TRAIL);
    }

    /// Marks the particles that have passed a waypoint and may still be in their row. Returns whether there are any.
    fn mark_waypoints(&mut self, particles: &dyn CpuSource, serial: u64) -> bool {
        let first_new = std::mem::replace(&mut self.next_id, particles.emitters().next_id);
        let new_ids = self.next_id.wrapping_sub(first_new);
        let mut is_any_marked = false;
        particles.each_waypoint_id(serial, &mut |kind, id| {
            if kind == EventKind::Death || id.wrapping_sub(first_new) < new_ids {
                return;
            }
            if !std::mem::replace(&mut is_any_marked, true) {
                self.has_waypoint.clear();
                self.has_waypoint.resize((2 * particles.len()).next_power_of_two(), false);
            }
            let mask = self.has_waypoint.len() - 1;
            self.has_waypoint[id as usize & mask] = true;
        });
        is_any_marked
    }

    fn may_have_waypoint(&self, id: u32) -> bool {
        self.has_waypoint[id as usize & (self.has_waypoint.len() - 1)]
    }
}

/// Lists the changed rows among the first `common`.
struct CompareJob<'a> {
    rows: Rows<'a>,
    common: usize,
    has_waypoints: bool,
    changed: &'a mut Vec<usize>,
}

#[inline_lanes]
impl Job<KnownRows> for CompareJob<'_> {
    type Output = ();

    fn run<S: Simd>(self, lanes: SimdLanes<'_, S>, known: &KnownRows) {
        let Self { rows, common, has_waypoints, changed } = self;
        for first in (0..common).step_by(WIDTH) {
            let words = |column: &[u32]| lanes.load(batch(column, first));
            let ages = |column: &[f32]| Float::from_bits(words(bytemuck::cast_slice(column)));
            // If the age has decreased, the particle was born again.
            let is_another = words(rows.ids).ne(words(&known.ids)) | ages(rows.ages).lt(ages(&known.ages));
            let mut bits = lanes.pack_mask(is_another | words(&known.trails).eq(NO_TRAIL));
            if has_waypoints {
                let ids = batch(rows.ids, first);
                (0..WIDTH).for_each(|lane| bits |= u16::from(known.may_have_waypoint(ids[lane])) << lane);
            }
            while bits != 0 {
                let row = first + bits.trailing_zeros() as usize;
                if row < common {
                    changed.push(row);
                }
                bits &= bits - 1;
            }
        }
    }
}

/// The words of a column from `first` on. Those after its end are zero.
#[inline(always)]
fn batch(column: &[u32], first: usize) -> [u32; WIDTH] {
    let rest = column.get(first..).unwrap_or_default();
    match rest.first_chunk() {
        Some(&words) => words,
        None if rest.is_empty() => [0; WIDTH],
        None => std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0)),
    }
}
