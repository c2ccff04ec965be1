//! The trails of a GPU system, as their `History` and the renderer see them.

use super::recorder::{DrawRecorder, PACKING, check_device};
use crate::Error;
use crate::device::lock::lock;
use crate::emit::group::DrawnTint;
use crate::gpu::GpuPool;
use crate::gpu::compute::device::THREADS;
use crate::gpu::compute::program::{ShaderSpec, WRITE};
use crate::gpu::compute::record::{read_record, size_in_words, words_of};
use crate::gpu::compute::recorder::Regions;
use crate::gpu::compute::{Binding, ChunkKind};
use crate::gpu::queue::command::Command;
use crate::gpu::queue::system_queue::SystemQueue;
use crate::gpu::records::{DrawHeader, TrailHeader, TrailShape};
use crate::gpu::step::jobs::{EVENTS, Jobs};
use crate::gpu::step::store::Inputs;
use crate::gpu::step::trails::{TRAILS, TrailMemory, TrailRecording};
use crate::gpu::trace::Sent;
use crate::render::bands::history::History;
use crate::render::instances::source::{GpuDraw, GpuSource, GpuTrails, Origin};
use crate::render::material::style::Style;
use crate::sim::pool::Pool;
use crate::sim::simulation::Simulation;
use glam::Vec3;
use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

const TRAIL_BANDS: ShaderSpec = ShaderSpec {
    label: "motes trail bands",
    files: shaders!["band", "trail_memory", "trail_bands"],
    bindings: &[WRITE, WRITE, WRITE],
    kernels: &["count_points", "write_points", "write_tangents", "measure_bands"],
    depth: None,
};

struct DeviceTrails {
    queue: SystemQueue,
    memory: Arc<TrailMemory>,
    /// The program and the numbers of the last recording.
    sent: Sent,
    /// The pool's time, the serial of its last step and its restarts, at the last recording.
    time: f64,
    serial: u64,
    restarts: u64,
    origin: Origin,
    /// The seconds for which the system has been known to have no particles.
    idle_for: f32,
    /// The dropped points from before the last restart.
    dropped_before: u32,
    /// It goes with the next command.
    disowned: Vec<u32>,
}

impl Simulation<GpuPool> {
    /// Extends the trails of `history` to the particles. A failure is reported when the system is next encoded.
    pub(crate) fn record_trails(&self, history: &mut History, style: &Style) {
        // An invalid setting is reported when the trails are drawn.
        if history.check().is_ok() {
            history.space = self.space;
            self.try_record_trails(history, style).unwrap_or_else(|error| self.pool.fail(error));
        }
    }

    fn try_record_trails(&self, history: &mut History, style: &Style) -> Result<(), Error> {
        let (queue, plan) = (&self.pool.queue, &self.emitters.plan);
        let (time, restarts) = (self.pool.time, self.pool.restarts());
        let mut submission = queue.lock();
        self.trace_draw(&mut submission, style, None);
        let of_emitters = self.emitters.by_owner().map(|emitter| emitter.pace(plan.dt));
        let paces = Vec::from_iter([1.0].into_iter().chain(of_emitters));
        let (paces, pace_count) = (submission.tape.send(&paces), paces.len() as u32);
        let sent = Sent::new(submission.compile(&TRAILS)?, &submission.tape);
        let known = history.on_gpu.0.take().and_then(|trails| (trails as Box<dyn Any>).downcast::<DeviceTrails>().ok());
        let mut trails = match known.filter(|trails| trails.queue.is(queue)) {
            Some(trails) => trails,
            None => {
                let memory = Arc::new(TrailMemory::new(&mut submission.store, history, style)?);
                [&EVENTS, &TRAIL_BANDS].into_iter().try_for_each(|spec| queue.gpu().program(spec, "").map(drop))?;
                let (queue, sent, serial) = (queue.clone(), sent.clone(), plan.serial);
                Box::new(DeviceTrails {
                    queue,
                    memory,
                    sent,
                    time,
                    serial,
                    restarts,
                    origin: Origin::default(),
                    idle_for: f32::MAX,
                    dropped_before: 0,
                    disowned: Vec::new(),
                })
            }
        };
        drop(submission);

        if std::mem::replace(&mut trails.restarts, restarts) != restarts {
            trails.clear(None);
            trails.dropped_before = lock(&trails.memory.counts).points_dropped;
        }
        let seconds = (time - std::mem::replace(&mut trails.time, time)) as f32;
        let has_waypoints = std::mem::replace(&mut trails.serial, plan.serial) != plan.serial && self.pool.has_stepped;
        let had_faded = trails.has_faded();
        trails.idle_for = if self.pool.is_idle() { trails.idle_for + seconds } else { 0.0 };
        trails.sent = sent;
        trails.origin = self.origin();
        if !(had_faded && trails.has_faded()) {
            let (delay, serial) = (self.clock.lag().step, plan.serial as u32);
            let header = TrailHeader { seconds, delay, serial, paces, pace_count, ..TrailHeader::default() };
            let recording = TrailRecording {
                samples: true,
                has_waypoints,
                revives: self.emitters.revives,
                ..trails.command(header)
            };
            queue.enqueue(Command::Trails(recording));
        }
        history.on_gpu.0 = Some(trails);
        Ok(())
    }
}

impl DeviceTrails {
    fn has_faded(&self) -> bool {
        self.idle_for > self.memory.shape.seconds && lock(&self.memory.counts).trails == 0
    }

    /// One that only does what `header` says to the trails that there are.
    fn command(&mut self, header: TrailHeader) -> TrailRecording {
        let (memory, sent) = (self.memory.clone(), self.sent.clone());
        let disowned = std::mem::take(&mut self.disowned);
        TrailRecording { memory, sent, header, disowned, samples: false, has_waypoints: false, revives: false }
    }

    fn plan_bands(
        &self,
        recorder: &mut DrawRecorder,
        index: usize,
        style: &Style,
        tints: &[DrawnTint],
    ) -> Result<(), Error> {
        const HEADER_WORDS: usize = size_in_words::<DrawHeader>() + size_in_words::<TrailShape>();
        let (submission, TrailMemory { block, shape, .. }) = (self.queue.lock(), &*self.memory);
        let (points, groups) = (shape.slots.max(1) * (1 + shape.ring), shape.slots.div_ceil(THREADS).max(1));
        let (chunk, start) = recorder.add_call(index, (points * shape.stride) as usize);
        let recorder = &mut recorder.recorder;
        recorder.hold(block);
        let tables = Vec::from_iter([start as u32].into_iter().chain(tints.iter().map(|tint| tint.is_hidden.into())));
        let inputs = Inputs { sent: [&[], &tables], births: 0 };
        let scratch = Regions { scratch: groups as usize, ..Regions::default() };
        let place = submission.store.send(recorder, "the data of a trail", (inputs, scratch), |start| {
            let header = DrawHeader {
                stride: shape.stride,
                hidden: 1,
                hidden_count: tints.len() as u32,
                count: start.scratch as u32,
                ..DrawHeader::of(style)
            };
            read_record::<[u32; HEADER_WORDS]>(&[words_of(&header), words_of(shape)].concat())
        })?;

        let (gpu, mut jobs) = (self.queue.gpu(), Jobs { recorder, place, command: PACKING });
        let program = &gpu.program(&TRAIL_BANDS, "")?;
        let bindings = &[Binding::Chunk(ChunkKind::Instances, chunk), Binding::Memory(block.memory().clone())];
        jobs.add(0, (program, "count_points"), bindings, [0, 0], groups);
        jobs.add(1, (program, "write_points"), bindings, [0, 0], groups);
        let groups = gpu.device().looping_groups(points, 16);
        jobs.add(2, (program, "write_tangents"), bindings, [0, 0], groups);
        if style.is_measured() {
            jobs.add(3, (program, "measure_bands"), bindings, [0, 0], groups);
        }
        Ok(())
    }
}

impl GpuSource for DeviceTrails {
    fn len(&self) -> usize {
        lock(&self.memory.counts).trails as usize
    }

    fn origin(&self) -> Origin {
        self.origin
    }

    fn preload(&self, device: &wgpu::Device, _: &Style) -> Result<(), Error> {
        check_device(self.queue.gpu(), device)
    }

    fn plan(&self, mut draw: GpuDraw<'_>) -> Result<(), Error> {
        let GpuDraw { index, style, tints, .. } = draw;
        DrawRecorder::with(&mut draw, self.queue.gpu(), |recorder| {
            self.queue.plan(&mut recorder.recorder, &mut recorder.stats)?;
            self.queue.take_error()?;
            if self.has_faded() { Ok(()) } else { self.plan_bands(recorder, index, style, tints) }
        })
    }
}

impl GpuTrails for DeviceTrails {
    fn points_dropped(&self) -> u64 {
        lock(&self.memory.counts).points_dropped.wrapping_sub(self.dropped_before).into()
    }

    fn clear(&mut self, owners: Option<Range<u32>>) {
        let Range { start, end } = owners.unwrap_or(0..u32::MAX);
        let header = TrailHeader { first_cleared: start, cleared_owners: end - start, ..TrailHeader::default() };
        let command = self.command(header);
        self.queue.enqueue(Command::Trails(command));
    }

    fn shift_origin(&mut self, origin: Vec3) {
        let command = self.command(TrailHeader { origin, ..TrailHeader::default() });
        self.queue.enqueue(Command::Trails(command));
    }

    fn disown(&mut self, Range { start, end }: Range<u32>) {
        self.disowned.resize(self.disowned.len().max(end as usize), 0);
        self.disowned[start as usize..end as usize].fill(1);
    }
}
