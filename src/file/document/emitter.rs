//! Emitters and their schedules.

use super::values::{Amount, Color, Turn, Vector, is_default, whole, whole_or_none};

described! {
    /// A pose and a schedule of births. Its rates and pulses add up.
    #[derive(Default)]
    #[serde(default)]
    pub struct Emitter {
        /// Births a second. A range is sampled again in each step.
        #[serde(skip_serializing_if = "is_default")]
        pub rate: Option<Amount>,
        /// Births a second, as `[seconds, rate]` keys. If the last rate is 0, births end there.
        #[serde(skip_serializing_if = "is_default")]
        pub rate_curve: Option<Vec<(f32, f32)>>,
        /// Births at set times in each loop.
        #[serde(skip_serializing_if = "is_default")]
        pub pulses: Vec<Pulse>,
        /// Births for each unit that the emitter moves.
        #[serde(skip_serializing_if = "is_default")]
        pub per_distance: Option<f32>,
        /// The wait before the first loop.
        #[serde(skip_serializing_if = "is_default")]
        pub delay: f32,
        /// The length of one loop. Without it, a rate continues until the effect is deactivated.
        #[serde(skip_serializing_if = "is_default")]
        pub duration: Option<f32>,
        /// How many loops are played. The default is 1. It needs a duration, and cannot be used with `endless`.
        #[cfg_attr(feature = "cli", schemars(range(min = 1)))]
        #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_or_none")]
        pub loops: Option<u32>,
        /// Whether it loops until the effect is deactivated. It needs a duration.
        #[serde(skip_serializing_if = "is_default")]
        pub endless: bool,
        /// Whether its rate starts at a random point between two births, so that copies spawn in different frames.
        #[serde(skip_serializing_if = "is_default")]
        pub random_phase: bool,
        /// Its position within the effect.
        #[serde(skip_serializing_if = "is_default")]
        pub position: Vector,
        #[serde(skip_serializing_if = "is_default")]
        pub rotation: Turn,
        /// Multiplies the offsets, speeds and sizes of its newborns.
        #[serde(skip_serializing_if = "is_default")]
        pub scale: Option<f32>,
        /// Multiplies the colour of its newborns.
        #[serde(skip_serializing_if = "is_default")]
        pub tint: Option<Color>,
        /// Whether its particles move with the effect. Otherwise they stay behind.
        #[serde(skip_serializing_if = "is_default")]
        pub local: bool,
    }

    pub struct Pulse {
        #[serde(deserialize_with = "whole")]
        pub count: u32,
        /// The seconds from the start of the loop.
        #[serde(default)]
        pub time: f32,
    }
}

impl Emitter {
    /// The indices of the pulses whose time is at or after the end of the loop.
    pub fn late_pulses(&self) -> impl Iterator<Item = usize> {
        (0..self.pulses.len()).filter(|&index| self.duration.is_some_and(|end| self.pulses[index].time >= end))
    }
}
