//! Learning, without waiting, what has become of a recording, and receiving the words that it sends back.

use super::device::{Device, bytes};
use super::heap::Block;
use crate::Error;
use crate::device::lock::lock;
use std::ops::Range;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use wgpu::{Buffer, BufferUsages, CommandEncoder};

/// Gets `true` when the device has run a recording, and `false` if it was lost.
///
/// It is disconnected if the encoder is dropped.
pub(crate) type Receipt = Receiver<bool>;

/// Some words of a buffer that is read back, and the function that takes them.
pub(super) type Delivery = (Range<usize>, Box<dyn FnOnce(&[u32]) + Send + Sync>);

/// What one recording owes and uses. It is dropped when all its buffers have been read, or its encoder is dropped.
#[derive(Default)]
pub(super) struct Completion {
    receipts: Vec<SyncSender<bool>>,
    /// No other system may get these while the recording can still write to them.
    pub blocks: Vec<Arc<Block>>,
    has_run: Mutex<Option<bool>>,
}

impl Completion {
    pub fn receipt(&mut self) -> Receipt {
        let (sender, receiver) = sync_channel(1);
        self.receipts.push(sender);
        receiver
    }
}

impl Drop for Completion {
    fn drop(&mut self) {
        if let Some(has_run) = *lock(&self.has_run) {
            self.receipts.iter().for_each(|receipt| _ = receipt.try_send(has_run));
        }
    }
}

/// Buffers that the CPU can read, which are used again once it has.
#[derive(Clone, Default)]
pub(super) struct Readers(Arc<Mutex<Vec<Buffer>>>);

impl Readers {
    /// Larger buffers are for reading all the particles, which is rare.
    const MAX_KEPT_BYTES: u64 = 1 << 24;

    pub fn take(&self, device: &Device, words: usize) -> Result<Buffer, Error> {
        let mut spare = lock(&self.0);
        let fits = |index: &usize| spare[*index].size() >= bytes(words);
        if let Some(index) = (0..spare.len()).filter(fits).min_by_key(|&index| spare[index].size()) {
            return Ok(spare.swap_remove(index));
        }
        spare.pop();
        let rounded = words.next_power_of_two().min(device.largest_words());
        let words = if bytes(rounded) <= Self::MAX_KEPT_BYTES { rounded } else { words };
        device.buffer("what is read back", words, BufferUsages::MAP_READ)
    }

    /// Calls each of `deliveries` once the device has run `encoder`.
    pub fn deliver(
        &self,
        encoder: &CommandEncoder,
        buffer: Buffer,
        deliveries: Vec<Delivery>,
        completion: Arc<Completion>,
    ) {
        let spare = self.0.clone();
        encoder.map_buffer_on_submit(&buffer.clone(), wgpu::MapMode::Read, .., move |mapped| {
            let view = mapped.ok().and_then(|()| buffer.get_mapped_range(..).ok());
            *lock(&completion.has_run).get_or_insert(true) &= view.is_some();
            let Some(view) = view else { return };
            for (words, deliver) in deliveries {
                deliver(&bytemuck::pod_collect_to_vec(&view[4 * words.start..4 * words.end]));
            }
            drop(view);
            buffer.unmap();
            lock(&spare).extend((buffer.size() <= Self::MAX_KEPT_BYTES).then_some(buffer));
        });
    }
}
