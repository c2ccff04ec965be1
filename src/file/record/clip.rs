//! What to record of an effect.

use crate::emit::Pose;
use crate::render::{Camera, Stage};
use crate::{Error, check};
use glam::UVec2;
use std::fmt;
use std::sync::Arc;

const MAX_FRAMES: usize = 4096;
const MAX_SECONDS: f32 = 3600.0;

/// The frames that a [`Recorder`](super::Recorder) draws.
///
/// Frame `i` shows the time `start + (i + 1) × seconds / frames`, so the first is not empty.
#[derive(Clone)]
#[non_exhaustive]
pub struct Clip {
    /// What the frames show.
    pub camera: Camera,
    /// The size of a frame in pixels.
    pub size: UVec2,
    /// How many frames there are, from 1 to 4,096.
    pub frames: u32,
    /// How much of the effect's time they cover, up to an hour.
    pub seconds: f32,
    /// How long the effect plays before that, up to an hour. The default is 0.
    pub start: f32,
    /// Picks the random numbers. The default is 0.
    pub seed: u64,
    /// Whether the last frame leads into the first.
    ///
    /// Only the particles that are born in the clip's time are then drawn. Those that outlive it go on in its first
    /// frames. So every particle must die within 32 loops, and the file's prewarm is left out.
    pub seamless: bool,
    /// With a stage, the frames are opaque.
    ///
    /// Without one, their colour is multiplied by their alpha, and they have no bloom. Added light has an alpha of 0.
    pub stage: Option<Stage>,
    /// Whether frames with no stage have straight alpha, for programs that take no other kind.
    ///
    /// Added light then covers as much as it is bright. That looks the same over black, and dimmer over anything else.
    pub straight_alpha: bool,
    /// The indices of the systems that are not drawn.
    pub hidden: Vec<usize>,
    /// The pose of the effect at each time. Without it, the effect stays at the origin.
    pub path: Option<Arc<dyn Fn(f32) -> Pose + Send + Sync>>,
}

impl Clip {
    /// The first `seconds` of an effect, with no background.
    pub fn new(camera: Camera, size: impl Into<UVec2>, frames: u32, seconds: f32) -> Self {
        let size = size.into();
        Self {
            camera,
            size,
            frames,
            seconds,
            start: 0.0,
            seed: 0,
            seamless: false,
            stage: None,
            straight_alpha: false,
            hidden: Vec::new(),
            path: None,
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check::positive("the number of frames", self.frames as f32)?;
        check::at_most("the number of frames", self.frames as usize, MAX_FRAMES)?;
        check::positive("the clip's length", self.seconds)?;
        [("the clip's length", self.seconds), ("the clip's start", self.start)].into_iter().try_for_each(
            |(name, time)| check::that((0.0..=MAX_SECONDS).contains(&time), name, time, "from 0 to 3600 seconds"),
        )
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Clip").field("frames", &self.frames).field("seconds", &self.seconds).finish_non_exhaustive()
    }
}
