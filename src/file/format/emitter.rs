//! Emitters and their schedules.

use super::raw::Throttle;
use crate::affect::Spread;
use crate::piece::Argument;
use glam::{Quat, Vec3, Vec4};

/// A pose and a schedule of births. Its rates and pulses add up.
#[derive(Argument, Debug)]
pub struct Emitter {
    /// Births a second. A range is sampled again in each step.
    #[param(non_negative)]
    pub rate: Option<Spread<f32>>,
    /// Births a second, as `[seconds, rate]` keys. If the last rate is 0, births end there.
    #[param(non_negative, over = Seconds)]
    pub rate_curve: Option<Vec<[f32; 2]>>,
    /// Births at set times in each loop.
    #[param(default)]
    pub pulses: Vec<Pulse>,
    /// Births for each unit that the emitter moves.
    #[param(non_negative)]
    pub per_distance: Option<f32>,
    /// Multiplies its rates, but not its pulses. It can be a named parameter.
    #[param(non_negative, takes_parameters, since = 2)]
    pub throttle: Option<Throttle>,
    /// The wait before the first loop.
    #[param(non_negative, seconds, default)]
    pub delay: f32,
    /// The length of one loop. Without it, a rate continues until the effect is deactivated.
    #[param(positive, seconds)]
    pub duration: Option<f32>,
    /// How many loops are played. The default is 1. It needs a duration, and cannot be used with `endless`.
    #[param(positive)]
    pub loops: Option<u32>,
    /// Whether it loops until the effect is deactivated. It needs a duration.
    #[param(default)]
    pub endless: bool,
    /// Whether its rate starts at a random point between two births, so that copies spawn in different frames.
    #[param(default, since = 2)]
    pub random_phase: bool,
    /// Its position within the effect.
    #[param(default)]
    pub position: Vec3,
    /// Its rotation within the effect.
    #[param(default)]
    pub rotation: Quat,
    /// Multiplies the offsets, speeds and sizes of its newborns.
    #[param(default = 1.0)]
    pub scale: f32,
    /// Multiplies the colour of its newborns.
    #[param(non_negative, default = [1.0; 4])]
    pub tint: Vec4,
    /// Whether its particles move with the effect. Otherwise they stay behind.
    #[param(default)]
    pub local: bool,
    /// A name for people.
    #[param(since = 2)]
    #[allow(dead_code, reason = "it is only for editors")]
    pub name: Option<String>,
}

/// Births at one moment of each loop.
#[derive(Argument, Debug)]
pub struct Pulse {
    /// How many are born.
    pub count: u32,
    /// The seconds from the start of the loop.
    #[param(non_negative, seconds, default)]
    pub time: f32,
}
