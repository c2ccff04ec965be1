//! An emitter's velocity through a frame.
//!
//! The game gives one position for each frame. If newborns inherited one velocity for each frame too, a stream from a
//! turning emitter would tear at every frame. So the velocity changes evenly, unless the emitter has made a corner.

use glam::Vec3;

/// A change of velocity by more than this fraction of the speed is a corner.
const CORNER: f32 = 0.25;

/// Two accelerations in a row that differ by less than this fraction are taken to go on.
const STEADY: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Velocity {
    /// At the end of the frame.
    end: Vec3,
    pub acceleration: Vec3,
    /// The last velocity that was measured or given.
    sample: Vec3,
    /// How fast the samples changed.
    sample_change: Vec3,
    /// The length of the last frame.
    seconds: f32,
}

impl Velocity {
    pub fn constant(velocity: Vec3) -> Self {
        Self { end: velocity, sample: velocity, ..Self::default() }
    }

    pub fn is_zero(&self) -> bool {
        self.end == Vec3::ZERO && self.sample == Vec3::ZERO
    }

    /// Its value this many seconds before the end of the frame.
    pub fn before_end(&self, seconds: f32) -> Vec3 {
        self.end - self.acceleration * seconds
    }

    /// Starts a frame of `seconds`.
    ///
    /// `sample` is the mean in that frame if `is_mean`, and otherwise the value at its end.
    pub fn next_frame(&mut self, sample: Vec3, is_mean: bool, seconds: f32) {
        let since_sample = if is_mean { (self.seconds + seconds) * 0.5 } else { seconds };
        let sample_change = (sample - self.sample) / since_sample;
        let is_small = |difference: Vec3, fraction: f32, whole: Vec3| {
            difference.length_squared() < fraction * fraction * whole.length_squared()
        };
        let is_steady = is_small(sample_change - self.sample_change, STEADY, sample_change);
        let is_smooth = is_steady || is_small(sample - self.sample, CORNER, sample);

        let end = if is_steady && is_mean { sample + sample_change * (seconds * 0.5) } else { sample };
        let acceleration = if is_smooth { (end - self.end) / seconds } else { Vec3::ZERO };
        *self = Self { end, acceleration, sample, sample_change, seconds };
    }
}
