//! A system's particles on the device, split into as many pages as the device's limits require.
//!
//! Each page is a separate pool, with its living particles in its first rows. A particle never leaves its page.
//! Each page takes the births that the earlier pages had no room for.

use crate::Error;
use crate::gpu::Gpu;
use crate::gpu::compute::heap::{ALIGNMENT, Block};
use crate::gpu::records::GROUP_ROWS;
use std::sync::Arc;

/// A shader has a byte for the index of a page.
pub(crate) const MAX_PAGES: usize = 256;

/// Each section of a page sums the counts of those before it, so there must not be too many.
const MAX_ROWS: usize = 1 << 24;

#[derive(Debug)]
pub(crate) struct Page {
    pub columns: Arc<Block>,
    pub capacity: u32,
    /// An upper bound on the number of particles in the page. It sets the size of the dispatches.
    pub max_len: u32,
}

impl Page {
    /// Creates the pages for `capacity` particles. There is at least one, and all except the last have the same size.
    pub fn split(gpu: &Gpu, capacity: usize, columns: usize) -> Result<Vec<Self>, Error> {
        let (device, columns) = (gpu.device(), columns.max(1));
        let min_rows = capacity.div_ceil(MAX_PAGES).max(1).next_multiple_of(ALIGNMENT);
        device.check_words("this capacity", min_rows as u64 * columns as u64)?;
        device.check_groups("this capacity", (min_rows as u32).div_ceil(GROUP_ROWS))?;

        let rows = (device.largest_words() / columns / ALIGNMENT * ALIGNMENT).min(MAX_ROWS);
        let rows = rows.min(device.max_groups().saturating_mul(GROUP_ROWS) as usize);
        let page = |index: usize| {
            let page_rows = rows.min(capacity - index * rows);
            let columns = gpu.shared().columns.allocate(device, page_rows.next_multiple_of(ALIGNMENT) * columns)?;
            Ok(Self { columns, capacity: page_rows as u32, max_len: 0 })
        };
        (0..capacity.div_ceil(rows).max(1)).map(page).collect()
    }

    /// The words from the start of one column to the start of the next.
    pub fn stride(&self) -> usize {
        (self.capacity as usize).next_multiple_of(ALIGNMENT)
    }

    /// The workgroups for a kernel that takes each row.
    pub fn groups(&self) -> u32 {
        self.max_len.div_ceil(GROUP_ROWS)
    }
}
