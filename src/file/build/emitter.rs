//! From the format's emitters to the library's.

use crate::emit::{self, PerDistance, Pose, RateCurve, RateRange};
use crate::file::error::{FileError, Result, Within};
use crate::file::format::emitter::Emitter;
use crate::file::limits::ENTRIES;
use glam::Vec3;

impl Emitter {
    pub fn build(&self) -> Result<emit::Emitter> {
        ENTRIES.check(self.pulses.len()).within("pulses")?;
        ENTRIES.check(self.rate_curve.as_ref().map_or(0, Vec::len)).within("rate_curve")?;
        self.check_loops()?;
        let schedule = (
            Vec::from_iter(self.rate.map(|rate| rate.ends()).map(|(min, max)| RateRange(min..max))),
            Vec::from_iter(
                self.rate_curve.as_ref().map(|keys| RateCurve(keys.iter().map(|&key| key.into()).collect())),
            ),
            Vec::from_iter(self.pulses.iter().map(|pulse| emit::Pulse::new(pulse.count).after(pulse.time))),
            Vec::from_iter(self.per_distance.map(PerDistance)),
        );
        let scale = Vec3::splat(self.scale);
        let mut emitter = emit::Emitter::new(schedule)
            .at(Pose { position: self.position, rotation: self.rotation, scale })
            .tint(self.tint)
            .delay(self.delay)
            .loops(self.loops.unwrap_or(1));
        if let Some(seconds) = self.duration {
            emitter = emitter.duration(seconds);
        }
        if self.random_phase {
            emitter = emitter.random_phase();
        }
        Ok(if self.endless { emitter.endless() } else { emitter }.checked()?)
    }

    fn check_loops(&self) -> Result<()> {
        let (field, cause) = match (self.loops, self.endless, self.duration) {
            (Some(_), true, _) => ("loops", "an `endless` emitter has no number of loops; remove one of the two"),
            (Some(_), false, None) => ("loops", "it needs a `duration`, the length of one loop"),
            (None, true, None) => {
                ("endless", "it needs a `duration`, the length of one loop; a rate needs neither to go on for ever")
            }
            _ => return Ok(()),
        };
        Err(FileError::invalid(cause).within(field))
    }
}
