//! Where all the particles of a system were in some recent frames.
//!
//! A frame is packed on lanes, in the order of the rows. The trail of a particle that stays in its row refers to these
//! samples, so recording it takes no work of its own. The `targets` benchmark measures the recording.

use crate::layout::prefetch::prefetch;
use crate::render::instances::format::{Attribute, Format};
use crate::render::instances::source::CpuSource;
use crate::render::material::style::Style;
use glam::Vec3;
use std::collections::VecDeque;

/// The samples in one row, from the time `since` and before the time `until`.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowSamples {
    pub row: u32,
    pub since: f64,
    pub until: f64,
}

/// A packed instance without its tangent. It may end after its colour.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a>(&'a [u32]);

#[derive(Clone, Debug, Default)]
pub(super) struct FrameSamples {
    /// The words of one sample.
    stride: usize,
    /// From the oldest to the newest. Their times increase.
    frames: VecDeque<Frame>,
    /// The frame that is being recorded.
    current: Frame,
    spare: Vec<Frame>,
}

#[derive(Clone, Debug, Default)]
struct Frame {
    time: f64,
    words: Vec<u32>,
}

impl Sample<'_> {
    /// Its first and last words find all the lines of a usual sample, without a branch.
    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(&self.0[0]);
        prefetch(&self.0[self.0.len() - 1]);
    }

    /// Fills a point of a band.
    #[inline(always)]
    pub fn write_to(self, point: &mut [Attribute]) {
        let (position, rest) = self.0.split_first_chunk().expect("a sample has a position");
        point[Format::POSITION] = *position;
        point[Format::APPEARANCE] = match *rest {
            [color] => [color, 0, 0, 0],
            [low, high] => [low, high, 0, 0],
            _ => {
                let (appearance, parts) = rest.split_first_chunk().expect("a sample is trimmed or whole");
                point[Format::MOTION + 1..].as_flattened_mut().copy_from_slice(parts);
                *appearance
            }
        };
    }
}

impl FrameSamples {
    /// Packs the current frame.
    pub fn pack(&mut self, particles: &dyn CpuSource, style: &Style, now: f64) {
        let format = Format { motion: false, ..style.format() };
        self.stride = style.stride_of(format) / size_of::<u32>();
        let len = particles.len() * self.stride;
        let words = &mut self.current.words;
        // With room to spare, a count that wavers makes no frame grow.
        if words.capacity() < len {
            *words = Vec::with_capacity((2 * len).min(particles.emitters().capacity() * self.stride).max(len));
        }
        words.resize(len, 0);
        // The tint of an owner is applied when the trails are drawn, so that it also changes their old points.
        particles.pack_with(style, format, &[], 0, bytemuck::cast_slice_mut::<_, u8>(words).into());
        // The clock can go back by a rounding error.
        self.current.time = self.frames.back().map_or(now, |newest| newest.time.max(now));
    }

    pub fn current_time(&self) -> f64 {
        self.current.time
    }

    pub fn current(&self, row: usize) -> Sample<'_> {
        self.sample(&self.current, row)
    }

    /// Keeps the current frame. It replaces the newest, if that came less than `interval` after the one before it.
    ///
    /// Drops the frames that no segment newer than `cutoff` needs.
    pub fn keep_current(&mut self, interval: f64, cutoff: f64) {
        let mut times = self.frames.iter().rev().map(|frame| frame.time);
        let (newest, before) = (times.next(), times.next().unwrap_or(f64::NEG_INFINITY));
        if newest.is_some_and(|newest| newest - before < interval || newest == self.current.time) {
            self.spare.extend(self.frames.pop_back());
        }
        let kept = std::mem::take(&mut self.current);
        self.frames.push_back(kept);
        while self.frames.get(1).is_some_and(|next| next.time <= cutoff) {
            self.spare.extend(self.frames.pop_front());
        }
        self.current = self.spare.pop().unwrap_or_default();
    }

    /// Drops every frame but the current one. No trail may refer to them.
    pub fn clear(&mut self) {
        self.spare.extend(self.frames.drain(..));
    }

    /// The time of each of these samples, and the sample, from the oldest to the newest.
    #[inline]
    pub fn of(
        &self,
        samples: RowSamples,
    ) -> impl DoubleEndedIterator<Item = (f64, Sample<'_>)> + ExactSizeIterator + Clone {
        // Most trails have all the frames, so these searches end at once.
        let first = self.frames.iter().take_while(|frame| frame.time < samples.since).count();
        let later = self.frames.range(first..).rev().take_while(|frame| frame.time >= samples.until).count();
        let frames = self.frames.range(first..self.frames.len() - later);
        frames.map(move |frame| (frame.time, self.sample(frame, samples.row as usize)))
    }

    pub fn shift_origin(&mut self, origin: Vec3) {
        for frame in &mut self.frames {
            for sample in bytemuck::cast_slice_mut(&mut frame.words).chunks_exact_mut(self.stride) {
                (Vec3::from_slice(sample) - origin).write_to_slice(sample);
            }
        }
    }

    #[inline]
    fn sample<'a>(&self, frame: &'a Frame, row: usize) -> Sample<'a> {
        Sample(&frame.words[row * self.stride..][..self.stride])
    }
}
