//! Time scale, fixed steps and prewarming.

use crate::lanes::Float3;
use crate::parts::{Life, Pos, PrevPos, Vel};
use crate::{Batch, Error, Lanes, Particle, check, inline_lanes};

/// The most fixed steps that one frame takes. If more are due, each is made longer, so that no time is lost.
const MAX_FIXED_STEPS: f64 = 64.0;

const PREWARM_STEP: f32 = 1.0 / 30.0;
const MAX_PREWARM_STEPS: f32 = 600.0;

/// The most frames that a replay spends on the time before its last prewarm.
const MAX_EARLY_FRAMES: f32 = 60.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub scale: f32,
    /// The length of a fixed step, if the system has one.
    pub fixed: Option<f32>,
    /// The time that has passed but has not been simulated yet. It is less than one fixed step.
    pub leftover: f64,
}

impl Clock {
    /// How many steps a frame of `seconds` takes, and how long each is.
    pub fn split(&mut self, seconds: f32) -> (u32, f32) {
        let Some(fixed) = self.fixed.map(f64::from) else { return ((seconds > 0.0).into(), seconds) };
        self.leftover += f64::from(seconds);
        let due = (self.leftover / fixed + 1e-6).floor();
        self.leftover = (self.leftover - due * fixed).clamp(0.0, fixed);
        let steps = due.min(MAX_FIXED_STEPS);
        (steps as u32, (due * fixed / steps.max(1.0)) as f32)
    }

    pub fn lag(&self) -> Lag {
        self.fixed.map_or(Lag::NONE, |fixed| {
            let seconds = fixed - self.leftover as f32;
            Lag { seconds, share: seconds / fixed, step: fixed }
        })
    }
}

/// The lengths of the frames that prewarm by `seconds`. The last has no length, which clears the events.
pub(crate) fn prewarm_frames(seconds: f32) -> Result<impl Iterator<Item = f32>, Error> {
    check::non_negative("the time to prewarm", seconds)?;
    let frames = (seconds / PREWARM_STEP).ceil().min(MAX_PREWARM_STEPS);
    Ok(std::iter::repeat_n(seconds / frames, frames as usize).chain([0.0]))
}

/// Like [`prewarm_frames`], but only the early frames of a long time are made longer.
pub(crate) fn replay_frames(seconds: f64) -> impl Iterator<Item = f32> {
    let seconds = (seconds as f32).clamp(0.0, check::LARGEST);
    let late = seconds.min(PREWARM_STEP * MAX_PREWARM_STEPS);
    let frames = ((seconds - late) / PREWARM_STEP).ceil().min(MAX_EARLY_FRAMES);
    std::iter::repeat_n((seconds - late) / frames, frames as usize).chain(prewarm_frames(late).into_iter().flatten())
}

/// How far the drawn moment is behind the last fixed step.
///
/// Particles are drawn between the last two steps, so that their motion is smooth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lag {
    pub(crate) seconds: f32,
    /// `seconds` divided by the length of a fixed step.
    pub(crate) share: f32,
    /// The length of a fixed step, or 0 if the system has none.
    pub(crate) step: f32,
}

impl Lag {
    pub(crate) const NONE: Self = Self { seconds: 0.0, share: 0.0, step: 0.0 };
}

#[inline_lanes]
impl<P: Particle, L: Lanes> Batch<P, L> {
    /// Where the particles are drawn.
    pub(crate) fn drawn_pos(&self, lag: Lag) -> Float3<L> {
        let pos = self.get_or_default::<Pos>();
        if (if L::BRANCHES { lag.seconds } else { lag.step }) == 0.0 {
            return pos;
        }
        match (self.try_get::<PrevPos>(), self.try_get::<Vel>(), self.try_get::<Life>()) {
            (Some(previous), ..) => pos.lerp(previous, lag.share),
            (_, Some(vel), Some(life)) => pos - vel * life.age.min(lag.seconds),
            (_, Some(vel), None) => pos - vel * lag.seconds,
            (_, None, _) => pos,
        }
    }
}
