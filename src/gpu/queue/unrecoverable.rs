//! Noticing that an encoder was dropped after its commands had been forgotten.

use crate::gpu::compute::Receipt;
use std::collections::VecDeque;
use std::sync::mpsc::TryRecvError;

/// A host that never lets the device answer cannot make the list longer than this.
const MAX_WATCHED: usize = 16;

/// The encoders of a system whose commands it no longer has.
#[derive(Default)]
pub(crate) struct UnrecoverableEncoders {
    watched: VecDeque<Receipt>,
    pub lost: u64,
}

impl UnrecoverableEncoders {
    pub fn watch(&mut self, receipt: Receipt) {
        self.count_lost();
        if self.watched.len() == MAX_WATCHED {
            self.watched.pop_front();
        }
        self.watched.push_back(receipt);
    }

    /// How many have been dropped so far.
    pub fn count_lost(&mut self) -> u64 {
        self.watched.retain(|receipt| {
            let answer = receipt.try_recv();
            self.lost += u64::from(answer == Err(TryRecvError::Disconnected));
            answer == Err(TryRecvError::Empty)
        });
        self.lost
    }
}
