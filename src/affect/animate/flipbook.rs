//! Playing a sprite sheet.

use crate::parts::Frame;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Plays a flipbook at a steady rate, from the frame that each particle was born with: `Frame += rate × dt`.
///
/// To play it once in each life instead, use `over_life::<Frame>([0.0, frames])`: each frame then has an equal share
/// of the life. If the material blends frames, end at `frames - 1`, so that the last does not fade into the first.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Frame), rust = "Flipbook::new({frames}, {rate})")]
pub struct Flipbook {
    /// How many frames there are: one or more.
    #[param(positive, label = "the number of frames")]
    pub frames: u32,
    /// Frames per second. A negative rate plays backwards.
    pub rate: f32,
    /// Whether it starts again after the last frame, or stays there.
    #[param(default = true, method = "once")]
    pub looping: bool,
}

impl Flipbook {
    /// A flipbook that loops.
    pub fn new(frames: u32, rate: f32) -> Self {
        Self { frames, rate, looping: true }
    }

    /// The same flipbook, stopping on its last frame.
    pub fn once(self) -> Self {
        Self { looping: false, ..self }
    }
}

#[inline_lanes]
impl<P: Has<Frame>, On> Affector<P, On> for Flipbook {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let frame = p.get::<Frame>() + p.dt() * self.rate;
        let frames = self.frames as f32;
        let wrapped = frame - (frame / frames).floor() * frames;
        let last = if self.looping { frames * (1.0 - f32::EPSILON) } else { frames - 1.0 };
        p.set::<Frame>(p.flag(self.looping).select(wrapped, frame).clamp(frame.literal(0.0), last));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
