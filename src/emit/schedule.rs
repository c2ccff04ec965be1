//! When an emitter spawns particles.

use crate::Error;
use crate::lanes::random::{mix, unit};
use std::fmt::Debug;
use std::ops::Range;

/// Says when an emitter spawns particles. A tuple or a `Vec` of schedules is also a schedule: their births add up.
///
/// A schedule keeps no state: it is called for each span of time in turn. It runs on the CPU for both back ends.
///
/// ```
/// use motes::emit::{Schedule, Span};
/// use motes::prelude::*;
///
/// /// Puffs for the first half of every second.
/// #[derive(Debug)]
/// struct Chimney;
///
/// impl Schedule for Chimney {
///     fn births(&self, span: &mut Span<'_>) {
///         if span.time().start.fract() < 0.5 {
///             span.flow(100.0 * span.seconds());
///         }
///     }
/// }
///
/// let mut smoke = System::<Parts![Pos]>::builder(1000).build()?;
/// smoke.add_emitter(Emitter::new(Chimney))?;
/// (0..8).try_for_each(|_| smoke.step(0.25))?;
/// assert_eq!(smoke.len(), 100);
/// # Ok::<(), motes::Error>(())
/// ```
pub trait Schedule: Debug + Send + Sync + 'static {
    /// Adds the births that fall in `span`.
    fn births(&self, span: &mut Span<'_>);

    /// The time of the last birth, if there is one. After it the emitter drains by itself.
    fn end(&self) -> Option<f64> {
        None
    }

    /// Refuses bad parameters.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The rate, if this schedule does exactly what a `Rate` does. A step then need not call it.
    #[doc(hidden)]
    fn steady_rate(&self) -> Option<f32> {
        None
    }
}

/// The part of a step that lies in one loop of an emitter, and the births that a [`Schedule`] puts in it.
#[derive(Debug)]
pub struct Span<'a> {
    pub(super) time: Range<f64>,
    pub(super) distance: f64,
    pub(super) salt: u32,
    pub(super) flow: f64,
    pub(super) pulses: &'a mut Vec<(f64, u32)>,
}

impl Span<'_> {
    /// The seconds since the start of the loop, at either end of the span.
    pub fn time(&self) -> Range<f64> {
        self.time.clone()
    }

    /// Its length in seconds.
    pub fn seconds(&self) -> f64 {
        self.time.end - self.time.start
    }

    /// How far the emitter moves in it. A teleport adds no distance.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// A new random number in `0.0..1.0`, from the emitter's own seed or else the system's.
    pub fn random(&mut self) -> f32 {
        self.salt = mix(self.salt, 1);
        unit(self.salt)
    }

    /// Spreads `births` evenly through the span. A fraction is kept for the next span.
    ///
    /// NaN and negative numbers add no births.
    pub fn flow(&mut self, births: f64) {
        self.flow += births.max(0.0);
    }

    /// Adds `count` births at `time`, if that falls in the span.
    pub fn pulse(&mut self, time: f64, count: u32) {
        if self.time.contains(&time) {
            self.pulses.push((time, count));
        }
    }
}

fn last_end(ends: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    ends.into_iter().try_fold(0.0, |last, end| Some(end?.max(last)))
}

impl<S: Schedule> Schedule for Vec<S> {
    fn births(&self, span: &mut Span<'_>) {
        self.iter().for_each(|schedule| schedule.births(span));
    }

    fn end(&self) -> Option<f64> {
        last_end(self.iter().map(S::end))
    }

    fn check(&self) -> Result<(), Error> {
        self.iter().try_for_each(S::check)
    }

    fn steady_rate(&self) -> Option<f32> {
        if let [only] = &self[..] { only.steady_rate() } else { None }
    }
}

macro_rules! sum {
    ($($schedule:ident $index:tt)*) => {
        impl<$($schedule: Schedule),*> Schedule for ($($schedule,)*) {
            fn births(&self, span: &mut Span<'_>) {
                $(self.$index.births(span);)*
            }

            fn end(&self) -> Option<f64> {
                last_end([$(self.$index.end()),*])
            }

            fn check(&self) -> Result<(), Error> {
                Ok(())$(.and(self.$index.check()))*
            }
        }
    };
}

sum!(A 0 B 1);
sum!(A 0 B 1 C 2);
sum!(A 0 B 1 C 2 D 3);
