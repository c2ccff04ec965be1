//! Collects the jobs of any number of systems, and then records them as one pass, with one upload and one report.

use super::chunks::{ChunkKind, Chunks};
use super::completion::{Completion, Delivery, Readers, Receipt};
use super::device::{Device, JOB_TABLE_BYTES, bytes};
use super::dispatches::{Dispatches, Job, Order};
use super::heap::Block;
use super::transfer::Transfer;
use crate::Error;
use crate::device::staging::Staging;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use wgpu::{Buffer, CommandEncoder};

pub(crate) use super::dispatches::MAX_JOBS;

const STAGING_BYTES: u64 = 1 << 18;
const JOB_TABLE_WORDS: usize = JOB_TABLE_BYTES as usize / 4;

/// A number of words in each region of `data`, or the offsets at which they start.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Regions {
    /// What the CPU sends.
    pub upload: usize,
    /// Working memory, which starts with any contents.
    pub scratch: usize,
    /// What the CPU receives.
    pub readback: usize,
}

impl Regions {
    pub fn total(self) -> usize {
        self.upload + self.scratch + self.readback
    }
}

/// Where the words of one command are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    chunk: usize,
    pub start: Regions,
}

/// One buffer of data.
#[derive(Default)]
struct Data {
    upload: Vec<u32>,
    scratch: usize,
    readback: usize,
    deliveries: Vec<Delivery>,
}

/// Words of blocks to copy for the CPU after the pass: each block, a start within it, and a number of words.
pub(crate) type Copies = Vec<(Arc<Block>, usize, usize)>;

pub(crate) struct Recorder {
    pub device: Device,
    /// It differs between all recordings, even those of different recorders.
    pub recording: u64,
    staging: Staging,
    readers: Readers,
    /// One of each kind.
    chunks: [Chunks; ChunkKind::ALL.len()],
    planned: Planned,
}

/// What the next recording holds.
#[derive(Default)]
struct Planned {
    data: Vec<Data>,
    transfers: Vec<Transfer>,
    dispatches: Dispatches,
    downloads: Vec<(Copies, Delivery)>,
    completion: Completion,
}

impl Recorder {
    pub fn new(device: &Device) -> Self {
        let largest = |kind| match kind {
            ChunkKind::JobTables => (device.limits.max_buffer_size / 4).min(1 << 22) as usize / 4 * 4 - JOB_TABLE_WORDS,
            _ => device.largest_words(),
        };
        Self {
            device: device.clone(),
            recording: next_recording(),
            staging: Staging::new(&device.wgpu, STAGING_BYTES),
            readers: Readers::default(),
            chunks: ChunkKind::ALL.map(|kind| Chunks::new(kind, largest(kind))),
            planned: Planned::default(),
        }
    }

    /// Reserves words in one buffer of data. `name` says what they are for, if they do not fit.
    pub fn reserve(&mut self, name: &'static str, words: Regions) -> Result<Place, Error> {
        self.device.check_words(name, words.total() as u64)?;
        let (chunk, _) = self.allocate(ChunkKind::Data, words.total());
        self.planned.data.resize_with(chunk + 1, Data::default);
        let Data { upload, scratch, readback, .. } = &mut self.planned.data[chunk];
        let start = Regions { upload: upload.len(), scratch: *scratch, readback: *readback };
        upload.resize(start.upload + words.upload, 0);
        *scratch += words.scratch;
        *readback += words.readback;
        Ok(Place { chunk, start })
    }

    /// Writes `parts` one after another into the upload of `place`, from `offset` on.
    pub fn upload(&mut self, place: Place, offset: usize, parts: &[&[u32]]) {
        let mut rest = &mut self.planned.data[place.chunk].upload[place.start.upload + offset..];
        for part in parts {
            rest.split_off_mut(..part.len()).expect("the words were reserved").copy_from_slice(part);
        }
    }

    /// Returns the index of a buffer of this kind, and where the words start in it.
    pub fn allocate(&mut self, kind: ChunkKind, words: usize) -> (usize, usize) {
        self.chunks[kind as usize].allocate(words)
    }

    /// Adds a job whose record is `offset` words into the upload of `place`. One with no workgroups is left out.
    pub fn add(&mut self, place: Place, offset: usize, job: Job<'_>) {
        if job.groups > 0 {
            self.planned.dispatches.add(place.chunk, (place.start.upload + offset) as u32, job);
        }
    }

    /// Calls `deliver` with the first `words` of the readback of `place`, when they have arrived.
    pub fn deliver(&mut self, place: Place, words: usize, deliver: impl FnOnce(&[u32]) + Send + Sync + 'static) {
        let start = place.start.readback;
        self.planned.data[place.chunk].deliveries.push((start..start + words, Box::new(deliver)));
    }

    /// Calls `deliver` with all the words of `copies`, which one buffer must be able to hold.
    pub fn download(&mut self, copies: Copies, deliver: impl FnOnce(&[u32]) + Send + Sync + 'static) {
        let words = copies.iter().map(|(.., words)| words).sum();
        self.planned.downloads.push((copies, (0..words, Box::new(deliver))));
    }

    pub fn transfer(&mut self, transfer: &Transfer) -> Receipt {
        self.planned.transfers.push(transfer.clone());
        self.hold(&transfer.0);
        self.receipt()
    }

    /// Keeps a block from being given to another system until the recording has run.
    pub fn hold(&mut self, block: &Arc<Block>) {
        self.planned.completion.blocks.push(block.clone());
    }

    pub fn receipt(&mut self) -> Receipt {
        self.planned.completion.receipt()
    }

    /// One of the buffers of the last recording.
    pub fn buffer(&self, kind: ChunkKind, index: usize) -> &Buffer {
        &self.chunks[kind as usize].memory(index).buffer
    }

    /// Forgets what has been planned, as if its encoder had been dropped.
    pub fn cancel(&mut self) {
        self.planned = Planned::default();
        self.recording = next_recording();
        self.chunks.iter_mut().for_each(Chunks::clear);
    }

    /// Records what has been planned, and returns the order of each dispatch.
    pub fn record(&mut self, encoder: &mut CommandEncoder) -> Result<Vec<Order>, Error> {
        let planned = std::mem::take(&mut self.planned);
        let orders = self.record_planned(encoder, planned);
        self.staging.finish(encoder);
        self.cancel();
        orders
    }

    /// Everything that can fail comes before the pass, so a step never runs without a receipt.
    fn record_planned(&mut self, encoder: &mut CommandEncoder, planned: Planned) -> Result<Vec<Order>, Error> {
        let Planned { data, transfers, dispatches, downloads, completion } = planned;
        let Self { device, staging, readers, chunks, .. } = self;
        let mut tables = Vec::new();
        let regions = |chunk: usize| {
            let Data { upload, scratch, .. } = &data[chunk];
            [upload.len(), upload.len() + scratch].map(|start| start as u32)
        };
        let table_chunks = &mut chunks[ChunkKind::JobTables as usize];
        let dispatches = dispatches.write_tables(device, table_chunks, &mut tables, regions);
        for (kind, chunks) in ChunkKind::ALL.into_iter().zip(&mut *chunks) {
            // A table is always bound at its full size.
            chunks.create_buffers(device, if kind == ChunkKind::JobTables { JOB_TABLE_WORDS } else { 0 })?;
        }
        let buffer = |kind: ChunkKind, index| &chunks[kind as usize].memory(index).buffer;

        // Each is a buffer for the CPU, the words that are copied into it, and who gets them.
        let mut reads = Vec::new();
        transfers.iter().try_for_each(|transfer| transfer.record(device, encoder, staging))?;
        for (index, table) in tables.iter().enumerate() {
            staging.write(encoder, buffer(ChunkKind::JobTables, index), table)?;
        }
        for (index, Data { upload, scratch, readback, deliveries }) in data.into_iter().enumerate() {
            let source = buffer(ChunkKind::Data, index);
            staging.write(encoder, source, &upload)?;
            if readback > 0 {
                reads.push((
                    readers.take(device, readback)?,
                    vec![(source, upload.len() + scratch, readback)],
                    deliveries,
                ));
            }
        }
        let (copies, deliveries): (Vec<_>, Vec<_>) = downloads.into_iter().unzip();
        for (copies, delivery) in copies.iter().zip(deliveries) {
            let copies =
                copies.iter().map(|(from, at, words)| (&from.memory().buffer, from.start() as usize + at, *words));
            reads.push((readers.take(device, delivery.0.len())?, copies.collect(), vec![delivery]));
        }
        if reads.is_empty() && !completion.blocks.is_empty() {
            reads.push((readers.take(device, 1)?, Vec::new(), Vec::new()));
        }

        if !dispatches.is_empty() {
            let descriptor = wgpu::ComputePassDescriptor { label: Some("motes"), timestamp_writes: None };
            let mut pass = encoder.begin_compute_pass(&descriptor);
            dispatches.iter().for_each(|dispatch| dispatch.record(device, &mut pass, chunks));
        }
        let completion = Arc::new(completion);
        for (reader, copies, deliveries) in reads {
            let mut offset = 0;
            for (source, start, words) in copies {
                encoder.copy_buffer_to_buffer(source, bytes(start), &reader, bytes(offset), bytes(words));
                offset += words;
            }
            readers.deliver(encoder, reader, deliveries, completion.clone());
        }
        Ok(dispatches.iter().map(|dispatch| dispatch.order).collect())
    }
}

fn next_recording() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
