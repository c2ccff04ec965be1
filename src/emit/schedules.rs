//! The stock schedules.

use super::{Schedule, Span};
use crate::{Error, check};
use std::ops::Range;

/// A number of births per second, evenly spaced.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rate(pub f32);

impl Schedule for Rate {
    fn births(&self, span: &mut Span<'_>) {
        span.flow(f64::from(self.0) * span.seconds());
    }

    fn check(&self) -> Result<(), Error> {
        check::non_negative("the rate", self.0)
    }

    fn steady_rate(&self) -> Option<f32> {
        Some(self.0)
    }
}

/// A rate that is picked at random from a range, again in each step. Its mean is the middle of the range.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RateRange(pub Range<f32>);

impl Schedule for RateRange {
    fn births(&self, span: &mut Span<'_>) {
        Rate(self.0.start + (self.0.end - self.0.start) * span.random()).births(span);
    }

    fn check(&self) -> Result<(), Error> {
        check::range("the rate", &self.0)?;
        Rate(self.0.start).check()
    }
}

/// A rate that follows straight lines between `(seconds, rate)` keys, and holds its first and last values.
///
/// If the last rate is zero, the schedule ends there.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RateCurve(pub Vec<(f32, f32)>);

impl RateCurve {
    /// The area under the curve from 0 to `time`.
    fn births_until(&self, time: f64) -> f64 {
        let mut keys = self.0.iter().map(|&(at, rate)| (f64::from(at), f64::from(rate))).peekable();
        let mut area = 0.0;
        let (mut from, mut rate) = (0.0, keys.peek().map_or(0.0, |key| key.1));
        for (to, next_rate) in keys {
            if time < to {
                let now = rate + (next_rate - rate) * (time - from) / (to - from);
                return area + (rate + now) / 2.0 * (time - from);
            }
            area += (rate + next_rate) / 2.0 * (to - from);
            (from, rate) = (to, next_rate);
        }
        area + rate * (time - from)
    }
}

impl Schedule for RateCurve {
    fn births(&self, span: &mut Span<'_>) {
        span.flow(self.births_until(span.time().end) - self.births_until(span.time().start));
    }

    fn end(&self) -> Option<f64> {
        self.0.last().filter(|key| key.1 == 0.0).map(|key| key.0.into())
    }

    fn check(&self) -> Result<(), Error> {
        if self.0.is_empty() {
            return Err(Error::Empty { name: "the rate curve" });
        }
        let mut earlier = 0.0;
        self.0.iter().try_for_each(|&(time, rate)| {
            check::non_negative("a key's time", time)?;
            check::range("the keys' times", &(std::mem::replace(&mut earlier, time)..time))?;
            Rate(rate).check()
        })
    }
}

/// A timed burst, once in each loop of the emitter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
pub struct Pulse {
    /// How many are born.
    pub count: u32,
    /// The seconds from the start of the loop. A pulse at or after the end of the loop never happens.
    pub time: f32,
}

impl Pulse {
    /// `count` births at the start.
    pub const fn new(count: u32) -> Self {
        Self { count, time: 0.0 }
    }

    /// The same births, `time` seconds after the start.
    pub const fn after(self, time: f32) -> Self {
        Self { time, ..self }
    }
}

impl Schedule for Pulse {
    fn births(&self, span: &mut Span<'_>) {
        span.pulse(self.time.into(), self.count);
    }

    fn end(&self) -> Option<f64> {
        Some(self.time.into())
    }

    fn check(&self) -> Result<(), Error> {
        check::non_negative("the time of a pulse", self.time)
    }
}

/// A number of births for each unit that the emitter moves, evenly spaced along its path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PerDistance(pub f32);

impl Schedule for PerDistance {
    fn births(&self, span: &mut Span<'_>) {
        span.flow(f64::from(self.0) * span.distance());
    }

    fn check(&self) -> Result<(), Error> {
        check::non_negative("the births for a unit of distance", self.0)
    }
}
