//! The counts, bounds and owners that the device reports.

use crate::Counters;
use crate::gpu::compute::record::{read_record, size_in_words};
use crate::gpu::records::State;
use crate::sim::bounds::{Bounds, CentreBounds};
use glam::Vec3;

/// What a system had queued at the time when a report was requested.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    /// Increases by one for each report that is requested.
    pub report_number: u64,
    /// The serial of the last step.
    pub serial: u64,
    /// The births requested since the system was built, without those of links on the device.
    pub requested_births: u64,
    /// How many of those births came before the last reset.
    pub requested_before_reset: u64,
    /// How often a link on the device may have queued births.
    pub link_frames: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Report {
    pub progress: Progress,
    pub state: State,
    /// The length of each page.
    pub lens: Vec<u32>,
    owners: Vec<u32>,
}

impl Report {
    /// The report of a system with no particles and all counters at zero.
    pub fn empty(progress: Progress) -> Self {
        Self { progress, ..Self::default() }
    }

    /// `words` are those that `write_report` in removal.wgsl has written.
    pub fn read(progress: Progress, words: &[u32], pages: usize) -> Self {
        let (lens, owners) = words[size_in_words::<State>()..].split_at(pages);
        Self { progress, state: read_record(words), lens: lens.to_vec(), owners: owners.to_vec() }
    }

    pub fn counters(&self) -> Counters {
        let total = |[low, high]: [u32; 2]| u64::from(high) << 32 | u64::from(low);
        let alive = self.lens.iter().sum::<u32>();
        let accepted = total(self.state.accepted_births);
        let born = accepted + total(self.state.reborn);
        let requested = self.progress.requested_births - self.progress.requested_before_reset;
        Counters {
            alive: alive as usize,
            born,
            died: born.saturating_sub(alive.into()),
            dropped: requested.saturating_add(total(self.state.link_requests)).saturating_sub(accepted),
            events_lost: total(self.state.events_lost),
            ..Counters::default()
        }
    }

    pub fn extent(&self) -> CentreBounds {
        // This is the inverse of `ordered_keys` in measure.wgsl. A key of zero means no particle, and gives a NaN.
        let float = |key: u32| f32::from_bits(if key >> 31 == 1 { key ^ 1 << 31 } else { !key });
        let [x, y, z, side, lowest @ .., _] = self.state.extent;
        let (min, max) = (Vec3::from(lowest.map(|key| float(!key))), Vec3::from([x, y, z].map(float)));
        let found = !(min.is_nan() || max.is_nan());
        if found {
            CentreBounds { centres: Bounds { min, max }, side: float(side).max(0.0) }
        } else {
            CentreBounds::EMPTY
        }
    }

    /// Whether an owner or a group had particles. It is also true for one that the report has no count for.
    pub fn may_hold(&self, index: usize) -> bool {
        self.owners.get(index).map_or(!self.lens.is_empty(), |&count| count != 0)
    }
}
