//! Filling a block before a pass. Each is recorded again until an encoder with it has run.

use super::completion::Receipt;
use super::device::{Device, bytes};
use super::heap::Block;
use super::memory::STORAGE;
use crate::Error;
use crate::device::staging::Staging;
use std::sync::Arc;
use std::sync::mpsc::TryRecvError;
use wgpu::CommandEncoder;

/// What a block is filled with.
#[derive(Clone, Debug)]
pub(crate) enum Contents {
    Zeros,
    /// The first words of another block.
    Copy(Arc<Block>, usize),
    Upload(Arc<Vec<u32>>),
}

#[derive(Clone, Debug)]
pub(crate) struct Transfer(pub Arc<Block>, pub Contents);

impl Transfer {
    pub(super) fn record(
        &self,
        device: &Device,
        encoder: &mut CommandEncoder,
        staging: &mut Staging,
    ) -> Result<(), Error> {
        let place = |block: &Block| (block.memory().buffer.clone(), bytes(block.start() as usize));
        let (buffer, offset) = place(&self.0);
        match &self.1 {
            Contents::Zeros => encoder.clear_buffer(&buffer, offset, Some(bytes(self.0.words()))),
            Contents::Upload(words) => staging.write_at(encoder, &buffer, offset, words)?,
            Contents::Copy(from, words) => {
                let (mut source, mut start) = place(from);
                // WebGPU cannot copy within a buffer.
                if source == buffer {
                    let between = device.buffer("a block that is moving", *words, STORAGE)?;
                    encoder.copy_buffer_to_buffer(&source, start, &between, 0, bytes(*words));
                    (source, start) = (between, 0);
                }
                encoder.copy_buffer_to_buffer(&source, start, &buffer, offset, bytes(*words));
            }
        }
        Ok(())
    }
}

/// The transfers of one system, in order. Each has a receipt while it is in an encoder.
#[derive(Debug, Default)]
pub(crate) struct Transfers(Vec<(Transfer, Option<Receipt>)>);

impl Transfers {
    pub fn push(&mut self, block: &Arc<Block>, contents: Contents) {
        self.forget_done();
        self.0.push((Transfer(block.clone(), contents), None));
    }

    /// Calls `record` for each one that is in no encoder.
    pub fn each_waiting(&mut self, mut record: impl FnMut(&Transfer) -> Receipt) {
        self.forget_done();
        for (transfer, receipt) in self.0.iter_mut().filter(|(_, receipt)| receipt.is_none()) {
            *receipt = Some(record(transfer));
        }
    }

    fn forget_done(&mut self) {
        self.0.retain_mut(|(Transfer(block, _), receipt)| {
            let outcome = receipt.as_ref().map(Receipt::try_recv);
            if outcome == Some(Err(TryRecvError::Disconnected)) {
                *receipt = None;
            }
            // A block that nothing else holds will never be read.
            !matches!(outcome, Some(Ok(_))) && Arc::strong_count(block) > 1
        });
    }
}
