//! What a renderer keeps for all its draws of GPU systems.

use crate::Error;
use crate::device::errors::is_same_device;
use crate::gpu::Gpu;
use crate::gpu::compute::ChunkKind;
use crate::gpu::compute::device::{built, bytes};
use crate::gpu::compute::recorder::Recorder;
use crate::gpu::context::Shared;
use crate::gpu::records::ARGUMENT_WORDS;
use crate::render::ComputeStats;
use crate::render::instances::source::{GpuDraw, GpuRecorder};
use crate::render::instances::upload::{Count, DrawRange};
use std::any::Any;
use std::fmt;
use std::sync::Weak;

/// In a recording, the jobs of all draws come after those of all steps.
pub(super) const SORTING: u32 = u32::MAX - 1;
pub(super) const PACKING: u32 = u32::MAX;

pub(super) struct DrawRecorder {
    pub recorder: Recorder,
    pub stats: ComputeStats,
    /// For each draw call, the index of its draw, and the buffer and the word where its arguments are.
    calls: Vec<(usize, usize, usize)>,
    built: usize,
    /// Those that have been found to be on the renderer's device.
    checked: Vec<Weak<Shared>>,
}

pub(super) fn check_device(gpu: &Gpu, device: &wgpu::Device) -> Result<(), Error> {
    if is_same_device(&gpu.device().wgpu, device) {
        return Ok(());
    }
    Err(Error::Unsupported { name: "drawing a system on the GPU", needs: "a renderer on the same device" })
}

impl DrawRecorder {
    /// Calls `plan` with the renderer's recorder, which it makes the first time.
    pub fn with(
        draw: &mut GpuDraw<'_>,
        gpu: &Gpu,
        plan: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if draw.recorder.is_none() {
            check_device(gpu, draw.device)?;
        }
        let new = || -> Box<dyn GpuRecorder> {
            let recorder = Recorder::new(gpu.device());
            Box::new(Self {
                recorder,
                stats: ComputeStats::default(),
                calls: Vec::new(),
                built: 0,
                checked: vec![gpu.identity()],
            })
        };
        let any: &mut dyn Any = &mut **draw.recorder.get_or_insert_with(new);
        let this: &mut Self = any.downcast_mut().expect("there is only one kind of recorder");
        let identity = gpu.identity();
        if !this.checked.iter().any(|checked| checked.ptr_eq(&identity)) {
            check_device(gpu, draw.device)?;
            this.checked.retain(|checked| checked.strong_count() > 0);
            this.checked.push(identity);
        }
        let built_before = built();
        let planned = plan(this);
        this.built += built() - built_before;
        planned
    }

    /// Makes room for a draw call with this many words of instances. Returns its buffer, and its start in that.
    pub fn add_call(&mut self, draw: usize, words: usize) -> (usize, usize) {
        let (chunk, start) = self.recorder.allocate(ChunkKind::Instances, ARGUMENT_WORDS + words);
        self.calls.push((draw, chunk, start));
        (chunk, start)
    }
}

impl GpuRecorder for DrawRecorder {
    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        add_range: &mut dyn FnMut(usize, DrawRange),
    ) -> Result<(ComputeStats, usize), Error> {
        let built_before = built();
        let orders = self.recorder.record(encoder)?;
        for (draw, chunk, start) in self.calls.drain(..) {
            let buffer = self.recorder.buffer(ChunkKind::Instances, chunk);
            let count = Count::Indirect(buffer.clone(), bytes(start));
            add_range(draw, DrawRange { buffer: buffer.clone(), offset: bytes(start + ARGUMENT_WORDS), count });
        }
        let dispatches = |command| orders.iter().filter(|order| order.command == command).count();
        let stats = ComputeStats {
            passes: usize::from(!orders.is_empty()),
            step_dispatches: orders.len() - dispatches(SORTING) - dispatches(PACKING),
            sort_dispatches: dispatches(SORTING),
            pack_dispatches: dispatches(PACKING),
            ..std::mem::take(&mut self.stats)
        };
        Ok((stats, std::mem::take(&mut self.built) + built() - built_before))
    }

    fn cancel(&mut self) {
        self.recorder.cancel();
        self.calls.clear();
        (self.stats, self.built) = Default::default();
    }
}

impl fmt::Debug for DrawRecorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawRecorder").finish_non_exhaustive()
    }
}
