//! Reads counts, bounds and owners back from the device, without waiting for it.

use crate::gpu::Gpu;
use crate::gpu::context::{MapReceiver, lock};
use crate::gpu::memory::bytes;
use crate::gpu::step::pages::State;
use crate::sim::bounds::{Bounds, CentreBounds};
use crate::{Counters, Error};
use bytemuck::Zeroable;
use glam::Vec3;
use std::sync::{Arc, Mutex};
use wgpu::{Buffer, CommandEncoder};

/// What a system had queued at the time when a report was requested.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    /// Increases by one for each report that is requested.
    pub report_number: u64,
    /// The serial of the last step.
    pub serial: u64,
    /// The births requested since the system was built.
    pub requested_births: u64,
    /// How many of those births came before the last reset.
    pub requested_before_reset: u64,
    /// The number of owners that a report has a bit for.
    pub owner_count: usize,
}

#[derive(Debug)]
pub(crate) struct Report {
    pub progress: Progress,
    pub state: State,
    owners: Vec<u32>,
}

impl Report {
    /// The report of a system with no particles and all counters at zero.
    pub fn empty(progress: Progress) -> Self {
        Self { progress, state: State::zeroed(), owners: Vec::new() }
    }

    pub fn counters(&self) -> Counters {
        let alive = self.state.lens.iter().sum::<u32>();
        let born = self.state.accepted_births + self.state.reborn;
        let requested = self.progress.requested_births - self.progress.requested_before_reset;
        let dropped = requested.saturating_sub(self.state.accepted_births);
        Counters {
            alive: alive as usize,
            born,
            died: born.saturating_sub(alive.into()),
            dropped,
            events_lost: 0,
            trail_points_dropped: 0,
        }
    }

    pub fn extent(&self) -> CentreBounds {
        // This is the inverse of `ordered_keys` in page.wgsl. A key of zero means no particle, and gives a NaN.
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

    /// Whether `owner` had particles. It is also true for an owner that the report has no bit for.
    pub fn may_hold(&self, owner: usize) -> bool {
        owner >= self.progress.owner_count
            || self.owners.get(owner / 32).is_some_and(|bits| bits >> (owner % 32) & 1 != 0)
    }
}

/// Requests reports from the device, and keeps the latest one that has arrived.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReportReader(Arc<Mutex<ReaderState>>);

#[derive(Debug, Default)]
struct ReaderState {
    latest: Option<Report>,
    /// Read-back buffers that can be used again.
    spare: Vec<Buffer>,
}

impl ReportReader {
    pub fn take(&self) -> Option<Report> {
        lock(&self.0).latest.take()
    }

    /// Records a copy of the start of `state` and the bits of `owners`.
    /// The report arrives after the device has run `encoder`.
    pub fn request(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        state: &Buffer,
        owners: &Buffer,
        progress: Progress,
    ) -> Result<MapReceiver, Error> {
        let owner_bytes = bytes(progress.owner_count.div_ceil(32));
        let size = State::BYTES + owner_bytes;
        let spare = lock(&self.0).spare.pop().filter(|spare| spare.size() >= size);
        let copy = spare.map_or_else(|| gpu.buffer("a report", size, wgpu::BufferUsages::MAP_READ), Ok)?;
        encoder.copy_buffer_to_buffer(state, 0, &copy, 0, State::BYTES);
        encoder.copy_buffer_to_buffer(owners, 0, &copy, State::BYTES, owner_bytes);
        let reader = self.clone();
        let (sender, receiver) = std::sync::mpsc::sync_channel(1);
        encoder.map_buffer_on_submit(&copy.clone(), wgpu::MapMode::Read, .., move |mapped| {
            _ = sender.send(mapped.and_then(|()| reader.read_mapped(copy, progress)));
        });
        Ok(receiver)
    }

    fn read_mapped(&self, copy: Buffer, progress: Progress) -> Result<(), wgpu::BufferAsyncError> {
        let mapped = copy.get_mapped_range(..).map_err(|_| wgpu::BufferAsyncError)?;
        let (state, owners) = mapped.split_at(size_of::<State>());
        let state = bytemuck::pod_read_unaligned(state);
        let owners = bytemuck::pod_collect_to_vec(owners);
        drop(mapped);
        copy.unmap();
        let mut shared = lock(&self.0);
        shared.spare.push(copy);
        if shared.latest.as_ref().is_none_or(|latest| latest.progress.report_number < progress.report_number) {
            shared.latest = Some(Report { progress, state, owners });
        }
        Ok(())
    }
}
