//! Where all the particles of a system were in some recent frames.
//!
//! A frame is packed on lanes, in the order of the rows. The trail of a particle that stays in its row refers to these
//! samples, so recording it takes no work of its own. The `targets` benchmark measures the recording.

use super::sample::{self, Sample};
use crate::render::instances::source::CpuSource;
use crate::render::material::style::Style;
use glam::Vec3;
use std::ops::Range;

/// The samples in one row, from the time `since` and before the time `until`.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowSamples {
    pub row: u32,
    pub since: f64,
    pub until: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct FrameSamples {
    /// The words of one sample.
    stride: usize,
    /// From the oldest to the newest. Their times increase.
    frames: Vec<Frame>,
    /// The frame that is being recorded.
    current: Frame,
    spare: Vec<Frame>,
}

#[derive(Clone, Debug, Default)]
struct Frame {
    time: f64,
    words: Vec<u32>,
}

impl FrameSamples {
    /// Packs the current frame.
    pub fn pack(&mut self, particles: &dyn CpuSource, style: &Style, now: f64) {
        self.stride = sample::words(style);
        let len = particles.len() * self.stride;
        let words = &mut self.current.words;
        // With room to spare, a count that wavers makes no frame grow.
        if words.capacity() < len {
            *words = Vec::with_capacity((2 * len).min(particles.emitters().capacity() * self.stride).max(len));
        }
        words.resize(len, 0);
        // The tint of an owner is applied when the trails are drawn, so that it also changes their old points.
        particles.pack_with(style, sample::format(style), &[], 0, bytemuck::cast_slice_mut::<_, u8>(words).into());
        // The clock can go back by a rounding error.
        self.current.time = self.frames.last().map_or(now, |newest| newest.time.max(now));
    }

    pub fn current_time(&self) -> f64 {
        self.current.time
    }

    pub fn current(&self, row: usize) -> &Sample {
        self.sample(&self.current, row)
    }

    /// Keeps the current frame. It replaces the newest, if that came less than `interval` after the one before it.
    ///
    /// Drops the frames that no segment newer than `cutoff` needs.
    pub fn keep_current(&mut self, interval: f64, cutoff: f64) {
        let mut times = self.frames.iter().rev().map(|frame| frame.time);
        let (newest, before) = (times.next(), times.next().unwrap_or(f64::NEG_INFINITY));
        if newest.is_some_and(|newest| newest - before < interval || newest == self.current.time) {
            self.spare.extend(self.frames.pop());
        }
        let kept = std::mem::take(&mut self.current);
        self.frames.push(kept);
        let expired = self.frames[1..].iter().take_while(|next| next.time <= cutoff).count();
        self.spare.extend(self.frames.drain(..expired));
        self.current = self.spare.pop().unwrap_or_default();
    }

    /// Drops every frame but the current one. No trail may refer to them.
    pub fn clear(&mut self) {
        self.spare.append(&mut self.frames);
    }

    /// The indices of the frames that hold these samples.
    #[inline]
    pub fn frames_of(&self, samples: RowSamples) -> Range<usize> {
        // Most trails have all the frames, so these searches end at once.
        let first = self.frames.iter().take_while(|frame| frame.time < samples.since).count();
        let later = self.frames[first..].iter().rev().take_while(|frame| frame.time >= samples.until).count();
        first..self.frames.len() - later
    }

    #[inline]
    pub fn time(&self, frame: usize) -> f64 {
        self.frames[frame].time
    }

    /// The time of each of these frames, and its sample in `row`, from the oldest to the newest.
    #[inline]
    pub fn samples(&self, row: u32, frames: Range<usize>) -> impl DoubleEndedIterator<Item = (f64, &Sample)> {
        self.frames[frames].iter().map(move |frame| (frame.time, self.sample(frame, row as usize)))
    }

    pub fn shift_origin(&mut self, origin: Vec3) {
        for frame in &mut self.frames {
            frame.words.chunks_exact_mut(self.stride).for_each(|words| sample::shift_origin(words, origin));
        }
    }

    #[inline]
    fn sample<'a>(&self, frame: &'a Frame, row: usize) -> &'a Sample {
        &frame.words[row * self.stride..][..self.stride]
    }
}
