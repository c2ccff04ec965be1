//! Emitters and their schedules.

use super::values::{Amount, Color, ColorSpace, Turn, Vector, is_default, whole};
use crate::emit::{self, PerDistance, Pose, Pulse, RateCurve, RateRange};
use crate::file::error::{Result, Within};
use crate::file::limits::ENTRIES;
use glam::{Vec3, Vec4};

described! {
    /// A place and a schedule. Its rates and bursts add up.
    #[derive(Default)]
    #[serde(default)]
    pub struct Emitter {
        /// Births a second. A range is drawn from afresh in each step.
        #[serde(skip_serializing_if = "is_default")]
        pub rate: Option<Amount>,
        /// Births a second, as `[seconds, rate]` keys. If the last rate is 0, births end there.
        #[serde(skip_serializing_if = "is_default")]
        pub rate_curve: Option<Vec<(f32, f32)>>,
        /// Births at set times in each loop.
        #[serde(skip_serializing_if = "is_default")]
        pub bursts: Vec<Burst>,
        /// Births for each unit that the emitter moves.
        #[serde(skip_serializing_if = "is_default")]
        pub per_distance: Option<f32>,
        /// The wait before the first loop.
        #[serde(skip_serializing_if = "is_default")]
        pub delay: f32,
        /// The length of one loop. Without it, a rate goes on until the effect is deactivated.
        #[serde(skip_serializing_if = "is_default")]
        pub duration: Option<f32>,
        /// How many loops are played: 1 if left out. It needs a duration.
        #[serde(skip_serializing_if = "is_default", deserialize_with = "whole")]
        pub loops: Option<u32>,
        /// Whether it loops until the effect is deactivated. It needs a duration.
        #[serde(skip_serializing_if = "is_default")]
        pub endless: bool,
        /// Its place within the effect.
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

    pub struct Burst {
        #[serde(deserialize_with = "whole")]
        pub count: u32,
        /// The seconds from the start of the loop.
        #[serde(default)]
        pub time: f32,
    }
}

impl Emitter {
    pub fn build(&self, colors: ColorSpace) -> Result<emit::Emitter> {
        ENTRIES.check(self.bursts.len()).within("bursts")?;
        ENTRIES.check(self.rate_curve.as_ref().map_or(0, Vec::len)).within("rate_curve")?;
        let schedule = (
            Vec::from_iter(self.rate.map(Amount::ends).map(|(min, max)| RateRange(min..max))),
            Vec::from_iter(self.rate_curve.clone().map(RateCurve)),
            Vec::from_iter(self.bursts.iter().map(|burst| Pulse::new(burst.count).after(burst.time))),
            Vec::from_iter(self.per_distance.map(PerDistance)),
        );
        let scale = Vec3::splat(self.scale.unwrap_or(1.0));
        let mut emitter = emit::Emitter::new(schedule)
            .at(Pose { position: self.position.get(), rotation: self.rotation.get(), scale })
            .tint(self.tint.map_or(Vec4::ONE, |tint| colors.read(tint)))
            .delay(self.delay)
            .loops(self.loops.unwrap_or(1));
        if let Some(seconds) = self.duration {
            emitter = emitter.duration(seconds);
        }
        Ok(if self.endless { emitter.endless() } else { emitter }.checked()?)
    }
}
