//! Choosing which of a system's particles are drawn, and in what order.
//!
//! A million instances do not fit in the cache, and fetching them one by one in sorted order is slow. So each block of
//! rows is packed and grouped by partition. Each partition then collects its group from every block, and is sorted and
//! written while it is in the cache. Blocks share nothing, and nor do partitions, so threads change no result.

use super::cull::is_instance_visible;
use super::format::{Attribute, Format, Out, take_front};
use super::partitions::{MAX_PARTITIONS, Partitions};
use super::sort::{Sorter, counts_to_starts, distribute, grow_to};
use super::sort_key::SortKeys;
use super::source::CpuSource;
use crate::cpu::threads;
use crate::lanes::ops::WIDTH;
use crate::layout::prefetch::{prefetch, prefetch_later_stores};
use crate::render::frustum::Frustum;
use crate::render::material::style::Style;
use std::ops::Range;

/// Up to this many particles are sorted as one partition.
const MAX_ROWS_IN_CACHE: usize = 1 << 17;
const BLOCK_ROWS: usize = 8192;
const GROUPS_AHEAD: usize = 2;
const KEY_BYTES: usize = size_of::<u64>();
const CULLED: u8 = MAX_PARTITIONS as u8;

/// The arranged particles of one draw. Its memory is kept from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Arranger {
    partitions: Partitions,
    /// The index of the first instance of each partition, and then the number of instances.
    starts: Vec<usize>,
    /// The first `used_blocks` belong to this draw.
    blocks: Vec<Block>,
    used_blocks: usize,
    stride: usize,
    reverses_ties: bool,
}

#[derive(Debug, Default)]
struct Block {
    first_row: usize,
    instances: Vec<u8>,
    keys: Vec<u64>,
    /// Where the group of each partition ends.
    ends: Vec<u32>,
}

/// The memory of one thread.
#[derive(Debug, Default)]
pub(crate) struct Worker {
    instances: Vec<u8>,
    keys: Vec<u64>,
    partition_of_row: Vec<u8>,
    /// The rows of a block, grouped by partition.
    order: Vec<u16>,
    sorter: Sorter,
    /// The partition that `instances` holds, and that `sorter` has sorted.
    sorted: Option<usize>,
}

impl Arranger {
    /// Packs and culls the particles for `write`, and returns how many are left.
    pub fn arrange(
        &mut self,
        particles: &dyn CpuSource,
        style: &Style,
        frustum: &Frustum,
        workers: &mut [Worker],
    ) -> usize {
        let by = SortKeys::for_order(style.order, &style.columns, frustum.depth);
        self.stride = style.stride();
        self.reverses_ties = by.reverses_ties();
        workers.iter_mut().for_each(|worker| worker.sorted = None);
        self.starts.clear();
        if let [worker] = workers
            && particles.len() <= MAX_ROWS_IN_CACHE
            && !style.culls_each()
        {
            worker.read(particles, style, by, 0..particles.len());
            worker.sorter.sort(&worker.keys[..particles.len()], self.reverses_ties);
            worker.sorted = Some(0);
            self.starts.extend([0, particles.len()]);
            return particles.len();
        }

        self.partitions.choose(particles, by);
        self.used_blocks = particles.len().div_ceil(BLOCK_ROWS);
        self.blocks.resize_with(self.blocks.len().max(self.used_blocks), Block::default);
        let blocks = &mut self.blocks[..self.used_blocks];
        blocks.iter_mut().enumerate().for_each(|(index, block)| block.first_row = index * BLOCK_ROWS);

        let partitions = &self.partitions;
        threads::for_each(blocks, workers, &|block, worker| {
            let rows = block.first_row..particles.len().min(block.first_row + BLOCK_ROWS);
            worker.read(particles, style, by, rows.clone());
            worker.classify(partitions, style, frustum, rows.len());
            block.take_groups(worker, partitions.count, style.stride());
        });

        let end_of = |partition: usize| blocks.iter().map(|block| block.ends[partition] as usize).sum::<usize>();
        self.starts.extend([0].into_iter().chain((0..partitions.count).map(end_of)));
        self.starts[partitions.count]
    }

    /// Fills `out` with the arranged instances from `first` on.
    pub fn write(&self, mut first: usize, mut out: Out<'_>, worker: &mut Worker) {
        while !out.is_empty() {
            let partition = self.starts.partition_point(|&start| start <= first) - 1;
            if worker.sorted.replace(partition) != Some(partition) {
                self.sort_partition(partition, worker);
            }
            let order = &worker.sorter.sorted()[first - self.starts[partition]..];
            let count = order.len().min(out.len() / self.stride);
            let to;
            (to, out) = out.split_at(count * self.stride);
            gather(&worker.instances, self.stride, order[..count].iter().map(|entry| entry.index()), to);
            first += count;
        }
    }

    fn sort_partition(&self, partition: usize, Worker { instances, keys, sorter, .. }: &mut Worker) {
        let len = self.starts[partition + 1] - self.starts[partition];
        let (instances, keys) = (grow_to(instances, len * self.stride), grow_to(keys, len));
        let mut at = 0;
        let groups = self.blocks[..self.used_blocks].iter().map(|block| block.group(partition, self.stride));
        // A group is too short for the processor to predict: see `benches/frame.rs`.
        let mut later = groups.clone().skip(GROUPS_AHEAD);
        for (group_keys, bytes) in groups {
            if let Some((later_keys, later_bytes)) = later.next() {
                prefetch(later_keys);
                prefetch(later_bytes);
            }
            keys[at..][..group_keys.len()].copy_from_slice(group_keys);
            instances[at * self.stride..][..bytes.len()].copy_from_slice(bytes);
            at += group_keys.len();
        }
        sorter.sort(keys, self.reverses_ties);
    }
}

impl Worker {
    fn read(&mut self, particles: &dyn CpuSource, style: &Style, by: SortKeys, rows: Range<usize>) {
        particles.pack(style, rows.start, grow_to(&mut self.instances, rows.len() * style.stride()).into());
        particles.sort_keys(by, rows.start, grow_to(&mut self.keys, rows.len().next_multiple_of(WIDTH)));
    }

    /// Finds the partition of each of the `count` rows that were read.
    fn classify(&mut self, partitions: &Partitions, style: &Style, frustum: &Frustum, count: usize) {
        self.partition_of_row.resize(count, 0);
        partitions.classify(&self.keys, &mut self.partition_of_row);
        if style.culls_each() {
            let format = style.format();
            for (partition, instance) in self.partition_of_row.iter_mut().zip(self.instances.chunks(style.stride())) {
                if !is_instance_visible(frustum, instance, style, format) {
                    *partition = CULLED;
                }
            }
        }
    }
}

impl Block {
    /// Its keys and its instances in one partition.
    fn group(&self, partition: usize, stride: usize) -> (&[u64], &[u8]) {
        let start = partition.checked_sub(1).map_or(0, |before| self.ends[before] as usize);
        let end = self.ends[partition] as usize;
        (&self.keys[start..end], &self.instances[start * stride..end * stride])
    }

    /// Takes the rows that `worker` has classified, grouped by partition.
    fn take_groups(&mut self, worker: &mut Worker, partitions: usize, stride: usize) {
        let rows = &worker.partition_of_row;
        let mut next = [0; MAX_PARTITIONS + 1];
        rows.iter().for_each(|&partition| next[usize::from(partition)] += 1);
        let kept = rows.len() - next[usize::from(CULLED)] as usize;
        counts_to_starts(&mut next[..partitions]);
        next[usize::from(CULLED)] = kept as u32;
        // Writing the instances in order is much faster than reading them in order, because this memory is not cached.
        let order = grow_to(&mut worker.order, rows.len());
        distribute(rows, &mut next, usize::from, |place, row, _| order[place] = row as u16);
        let order = order[..kept].iter().map(|&row| usize::from(row));
        self.ends.clear();
        self.ends.extend(&next[..partitions]);
        let keys = bytemuck::cast_slice_mut::<u64, u8>(grow_to(&mut self.keys, kept));
        gather(bytemuck::cast_slice(&worker.keys), KEY_BYTES, order.clone(), keys.into());
        gather(&worker.instances, stride, order, grow_to(&mut self.instances, kept * stride).into());
    }
}

/// Fills `out` with the instances or keys at the indices of `order`.
fn gather(instances: &[u8], stride: usize, order: impl Iterator<Item = usize>, mut out: Out<'_>) {
    // With a constant length, the copy needs no call to `memcpy`.
    fn gather_sized<const STRIDE: usize>(instances: &[u8], order: impl Iterator<Item = usize>, mut out: Out<'_>) {
        let (instances, start) = (instances.as_chunks::<STRIDE>().0, out.as_raw_element_ptr().as_ptr());
        out.into_chunks().0.write_iter(order.enumerate().map(|(written, index)| {
            prefetch_later_stores(start.wrapping_add(written * STRIDE), STRIDE);
            instances[index]
        }));
    }
    const WITH_ONE_MORE: usize = Format::PLAIN_BYTES + size_of::<Attribute>();
    match stride {
        KEY_BYTES => gather_sized::<KEY_BYTES>(instances, order, out),
        Format::TRIMMED_COLOR8_BYTES => gather_sized::<{ Format::TRIMMED_COLOR8_BYTES }>(instances, order, out),
        Format::TRIMMED_BYTES => gather_sized::<{ Format::TRIMMED_BYTES }>(instances, order, out),
        Format::PLAIN_BYTES => gather_sized::<{ Format::PLAIN_BYTES }>(instances, order, out),
        WITH_ONE_MORE => gather_sized::<WITH_ONE_MORE>(instances, order, out),
        _ => {
            order.for_each(|index| take_front(&mut out, stride).copy_from_slice(&instances[index * stride..][..stride]))
        }
    }
}
