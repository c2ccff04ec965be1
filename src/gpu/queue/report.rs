//! Counts, bounds and owners on their way back from the device, without waiting for it.

use crate::gpu::Gpu;
use crate::gpu::context::{MapReceiver, lock};
use crate::gpu::memory::bytes;
use crate::gpu::step::pages::State;
use crate::sim::bounds::{Bounds, Extent};
use crate::{Counters, Error};
use bytemuck::Zeroable;
use glam::Vec3;
use std::sync::{Arc, Mutex};
use wgpu::{Buffer, CommandEncoder};

/// How far a system had got with its commands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stamp {
    /// Rises with every report asked for.
    pub number: u64,
    /// The serial of the last step.
    pub serial: u64,
    /// The births asked for since it was built, and how many of them came before its last reset.
    pub offered: u64,
    pub offered_before_reset: u64,
    /// How many owners a report tells apart.
    pub owners: usize,
}

#[derive(Debug)]
pub(crate) struct Report {
    pub stamp: Stamp,
    pub state: State,
    owners: Vec<u32>,
}

impl Report {
    /// That of a system with no particles and no history.
    pub fn blank(stamp: Stamp) -> Self {
        Self { stamp, state: State::zeroed(), owners: Vec::new() }
    }

    pub fn counters(&self) -> Counters {
        let (alive, born) = (self.state.lens.iter().sum::<u32>(), self.state.admitted + self.state.reborn);
        let dropped = (self.stamp.offered - self.stamp.offered_before_reset).saturating_sub(self.state.admitted);
        Counters { alive: alive as usize, born, died: born.saturating_sub(alive.into()), dropped, events_lost: 0 }
    }

    pub fn extent(&self) -> Extent {
        // The inverse of `rising` in page.wgsl. Zero, for no particle, gives a NaN.
        let float = |key: u32| f32::from_bits(if key >> 31 == 1 { key ^ 1 << 31 } else { !key });
        let [x, y, z, side, lowest @ .., _] = self.state.extent;
        let (min, max) = (Vec3::from(lowest.map(|key| float(!key))), Vec3::from([x, y, z].map(float)));
        let found = !(min.is_nan() || max.is_nan());
        if found { Extent { centres: Bounds { min, max }, side: float(side).max(0.0) } } else { Extent::EMPTY }
    }

    /// Whether `owner` had particles, or may have had.
    pub fn may_hold(&self, owner: usize) -> bool {
        owner >= self.stamp.owners || self.owners.get(owner / 32).is_some_and(|bits| bits >> (owner % 32) & 1 != 0)
    }
}

/// Where the device leaves its reports.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inbox(Arc<Mutex<Mail>>);

#[derive(Debug, Default)]
struct Mail {
    latest: Option<Report>,
    spare: Vec<Buffer>,
}

impl Inbox {
    pub fn take(&self) -> Option<Report> {
        lock(&self.0).latest.take()
    }

    /// Has the head of `state` and the bits of `owners` sent here, once the device has run `encoder`.
    pub fn request(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        [state, owners]: [&Buffer; 2],
        stamp: Stamp,
    ) -> Result<MapReceiver, Error> {
        let owner_bytes = bytes(stamp.owners.div_ceil(32));
        let size = State::BYTES + owner_bytes;
        let spare = lock(&self.0).spare.pop().filter(|spare| spare.size() >= size);
        let copy = spare.map_or_else(|| gpu.buffer("a report", size, wgpu::BufferUsages::MAP_READ), Ok)?;
        encoder.copy_buffer_to_buffer(state, 0, &copy, 0, State::BYTES);
        encoder.copy_buffer_to_buffer(owners, 0, &copy, State::BYTES, owner_bytes);
        let (inbox, (sender, arrival)) = (self.clone(), std::sync::mpsc::sync_channel(1));
        encoder.map_buffer_on_submit(&copy.clone(), wgpu::MapMode::Read, .., move |mapped| {
            _ = sender.send(mapped.and_then(|()| inbox.deliver(copy, stamp)));
        });
        Ok(arrival)
    }

    fn deliver(&self, copy: Buffer, stamp: Stamp) -> Result<(), wgpu::BufferAsyncError> {
        let mapped = copy.get_mapped_range(..).map_err(|_| wgpu::BufferAsyncError)?;
        let (state, owners) = mapped.split_at(size_of::<State>());
        let (state, owners) = (bytemuck::pod_read_unaligned(state), bytemuck::pod_collect_to_vec(owners));
        drop(mapped);
        copy.unmap();
        let mut mail = lock(&self.0);
        mail.spare.push(copy);
        if mail.latest.as_ref().is_none_or(|latest| latest.stamp.number < stamp.number) {
            mail.latest = Some(Report { stamp, state, owners });
        }
        Ok(())
    }
}
