//! Dividing the sort keys of a system into ranges that hold about as many particles each.

use super::sort::counts_to_starts;
use super::sort_key::SortKeys;
use super::source::CpuSource;
use crate::lanes::ops::WIDTH;

/// The instances and keys of so many particles stay in the L2 cache while they are sorted.
const PARTITION_ROWS: usize = 12_288;
/// One more number fits in a byte, for the particles that are culled.
pub(super) const MAX_PARTITIONS: usize = u8::MAX as usize;
const SAMPLE_BATCHES_PER_PARTITION: usize = 4;
const BUCKETS: usize = 4096;

/// The ranges are found from a sample. A poor sample makes the sort slower, but never changes its result.
#[derive(Debug, Default)]
pub(super) struct Partitions {
    pub count: usize,
    min: u64,
    shift: u32,
    /// For each equal range of keys from `min` on, the partition that holds it. It is empty if there is only one.
    of_bucket: Vec<u8>,
    sample: Vec<u64>,
}

impl Partitions {
    pub fn choose(&mut self, particles: &dyn CpuSource, by: SortKeys) {
        self.count = (particles.len() / PARTITION_ROWS).clamp(1, MAX_PARTITIONS);
        self.of_bucket.clear();
        if self.count == 1 {
            return;
        }
        let batches = self.count * SAMPLE_BATCHES_PER_PARTITION;
        self.sample.resize(batches * WIDTH, 0);
        for (index, keys) in self.sample.chunks_mut(WIDTH).enumerate() {
            particles.sort_keys(by, particles.len() / WIDTH / batches * index * WIDTH, keys);
        }
        self.min = self.sample.iter().fold(u64::MAX, |min, &key| min.min(key));
        let range = self.sample.iter().fold(0, |range, &key| range.max(key - self.min));
        self.shift = (u64::BITS - range.leading_zeros()).saturating_sub(BUCKETS.ilog2());

        let mut starts = [0; BUCKETS];
        self.sample.iter().for_each(|&key| starts[((key - self.min) >> self.shift) as usize] += 1);
        counts_to_starts(&mut starts);
        let per_partition = (SAMPLE_BATCHES_PER_PARTITION * WIDTH) as u32;
        self.of_bucket.extend(starts.map(|start| (start / per_partition).min(self.count as u32 - 1) as u8));
    }

    /// Fills `partitions` with that of each key. A higher key is never in an earlier partition.
    pub fn classify(&self, keys: &[u64], partitions: &mut [u8]) {
        let Self { min, shift, .. } = *self;
        let Some(of_bucket) = self.of_bucket.first_chunk::<BUCKETS>() else { return partitions.fill(0) };
        for (partition, key) in partitions.iter_mut().zip(keys) {
            *partition = of_bucket[(key.saturating_sub(min) >> shift).min(BUCKETS as u64 - 1) as usize];
        }
    }
}
