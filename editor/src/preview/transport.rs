//! The playhead and its controls.

use std::ops::RangeInclusive;

/// The preview always takes steps of one length, so that a moment is the same however it is reached.
pub const STEPS_PER_SECOND: u32 = 60;
pub const STEP: f32 = 1.0 / STEPS_PER_SECOND as f32;
pub const MAX_STEPS: u32 = 600 * STEPS_PER_SECOND;
/// For an effect that does not finish.
pub const USUAL_LENGTH: u32 = 5 * STEPS_PER_SECOND;
/// After a stall, the effect slows down and does not leap.
const LONGEST_FRAME: f32 = 0.1;

pub struct Transport {
    /// In steps. It has a fraction only while it plays.
    position: f64,
    pub is_playing: bool,
    pub speed: f32,
    pub is_looping: bool,
    /// The steps on the timeline.
    length: u32,
    range: RangeInclusive<u32>,
}

impl Transport {
    pub fn new() -> Self {
        let length = USUAL_LENGTH;
        Self { position: 0.0, is_playing: true, speed: 1.0, is_looping: true, length, range: 0..=length }
    }

    pub fn step(&self) -> u32 {
        self.position as u32
    }

    /// How far it is towards the next step, in slow motion.
    pub fn fraction(&self) -> f32 {
        if self.is_playing && self.speed < 1.0 { self.position.fract() as f32 } else { 0.0 }
    }

    pub fn length(&self) -> u32 {
        self.length
    }

    /// What is looped and exported.
    pub fn range(&self) -> RangeInclusive<u32> {
        self.range.clone()
    }

    pub fn seek(&mut self, step: u32) {
        self.position = step.min(self.length).into();
    }

    /// A range that reached the end still does.
    pub fn set_length(&mut self, length: u32) {
        let (start, end) = self.range().into_inner();
        let end = if end == self.length { MAX_STEPS } else { end };
        self.length = length.clamp(1, MAX_STEPS);
        self.set_range(start, end);
        self.position = self.position.min(self.length.into());
    }

    pub fn set_range(&mut self, start: u32, end: u32) {
        let end = end.clamp(1, self.length);
        self.range = start.min(end - 1)..=end;
    }

    pub fn toggle(&mut self) {
        self.is_playing = !self.is_playing;
        if self.is_playing && self.step() == self.length {
            self.seek(*self.range.start());
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        if !self.is_playing {
            return;
        }
        self.position += f64::from(seconds.min(LONGEST_FRAME) * self.speed) * f64::from(STEPS_PER_SECOND);
        if self.is_looping && !self.range.contains(&self.step()) {
            self.seek(*self.range.start());
        } else if !self.is_looping && self.step() >= self.length {
            self.seek(self.length);
            self.is_playing = false;
        }
    }
}

pub fn seconds(steps: u32) -> f32 {
    steps as f32 / STEPS_PER_SECOND as f32
}

pub fn steps(seconds: f32) -> u32 {
    (seconds * STEPS_PER_SECOND as f32).round() as u32
}
