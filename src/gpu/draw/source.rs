//! A GPU system, as the renderer sees it.

use super::instances::{Instances, PACK, RIBBONS, SORTED_PACK};
use super::recorder::{DrawRecorder, check_device};
use super::sort::Sort;
use super::trace::{DrawTrace, HIDDEN};
use crate::Error;
use crate::gpu::GpuPool;
use crate::gpu::queue::submission::Submission;
use crate::gpu::records::DrawHeader;
use crate::gpu::trace::Compiled;
use crate::render::frustum::Frustum;
use crate::render::instances::source::{GpuDraw, GpuSource, Origin};
use crate::render::instances::tint::{factor, is_hidden};
use crate::render::material::style::Style;
use crate::sim::bounds::CentreBounds;
use crate::sim::pool::Pool;
use crate::sim::simulation::Simulation;
use glam::Vec4;
use std::sync::Arc;

impl Simulation<GpuPool> {
    /// Traces a draw on the tape of `submission`, and returns how many keys it is sorted by.
    ///
    /// `depth` is the depth row of the frustum, or `None` for the points of trails.
    pub(super) fn trace_draw(&self, submission: &mut Submission, style: &Style, depth: Option<Vec4>) -> usize {
        let (groups, lag) = (&self.emitters.groups, self.clock.lag());
        // The points of a trail outlast the hiding of its play, so trails are hidden only when they are drawn.
        let tint_of = |owner| match depth.is_some() && is_hidden(groups.tints(), owner) {
            true => HIDDEN,
            false => factor(groups.tints(), owner, style),
        };
        let tints = Vec::from_iter((0..groups.tints().len() as u32).map(tint_of));
        let sorting = depth.map(|depth| (depth, self.emitters.next_id));
        let trace = DrawTrace { style, lag, tints: (!groups.is_empty()).then_some(&tints), sorting };
        submission.tape.record(self.pool.layout, |lanes| (self.pool.traces.draw)(&trace, lanes))
    }

    fn compile_draw(
        &self,
        submission: &mut Submission,
        style: &Style,
        depth: Vec4,
    ) -> Result<(Arc<Compiled>, usize), Error> {
        let key_count = self.trace_draw(submission, style, Some(depth));
        Ok((submission.compile(if key_count > 0 { &SORTED_PACK } else { &PACK })?, key_count))
    }

    fn plan_instances(
        &self,
        recorder: &mut DrawRecorder,
        index: usize,
        style: &Style,
        frustum: &Frustum,
    ) -> Result<(), Error> {
        let submission = &mut *self.pool.queue.lock();
        let (compiled, key_count) = self.compile_draw(submission, style, frustum.depth)?;
        let Submission { store, tape, .. } = submission;
        let max_len = store.pages.iter().map(|page| page.max_len).sum();
        if max_len == 0 {
            return Ok(());
        }
        let jumps = if style.is_band() { self.emitters.jumps().collect() } else { Vec::new() };
        let header = DrawHeader {
            max_len,
            radius_per_size: style.bounding_radius(1.0, 0.0),
            // The bounds are those of the last step, and the lag changes in a frame that has none.
            radius_per_speed: style.bounding_radius(0.0, 1.0) + self.clock.lag().step,
            is_ribbon: style.is_band().into(),
            planes: tape.send(&frustum.planes),
            jumps: tape.send(&jumps),
            jump_count: jumps.len() as u32,
            key_count: key_count as u32,
            ..DrawHeader::of(style)
        };
        recorder.stats.pack_bytes += (self.len() * (4 * compiled.traffic.loads + style.stride())) as u64;
        let (has_few_ties, is_measured) = (self.pool.has_few_ties, style.is_measured());
        Instances { index, store, tape, compiled: &compiled, header, has_few_ties, is_measured }.plan(recorder)
    }
}

impl GpuSource for Simulation<GpuPool> {
    fn len(&self) -> usize {
        self.pool.counters().alive
    }

    fn extent(&self) -> CentreBounds {
        self.pool.extent(self.clock.lag())
    }

    fn origin(&self) -> Origin {
        Origin { time: self.emitters.plan.time - f64::from(self.clock.lag().seconds), seed: self.emitters.plan.seed }
    }

    fn preload(&self, device: &wgpu::Device, style: &Style) -> Result<(), Error> {
        let gpu = self.pool.queue.gpu();
        check_device(gpu, device)?;
        if self.compile_draw(&mut self.pool.queue.lock(), style, Vec4::ZERO)?.1 > 0 {
            Sort::preload(gpu, self.emitters.capacity() as u32)?;
        }
        if style.is_band() { gpu.program(&RIBBONS, "").map(drop) } else { Ok(()) }
    }

    fn plan(&self, mut draw: GpuDraw<'_>) -> Result<(), Error> {
        let GpuDraw { index, style, frustum, .. } = draw;
        let queue = &self.pool.queue;
        DrawRecorder::with(&mut draw, queue.gpu(), |recorder| {
            queue.plan(&mut recorder.recorder, &mut recorder.stats)?;
            queue.take_error()?;
            self.plan_instances(recorder, index, style, frustum)
        })
    }
}
