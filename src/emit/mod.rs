//! Where and when particles are born: emitters, schedules and bursts.

pub(crate) mod admit;
mod burst;
pub(crate) mod carry;
mod emitter;
pub(crate) mod emitters;
pub(crate) mod place;
pub(crate) mod plan;
mod pose;
pub(crate) mod run;
mod schedule;
mod schedules;
pub(crate) mod slot;
mod state;
pub(crate) mod transform;

pub use burst::Burst;
pub use emitter::{Emitter, EmitterId};
pub use pose::Pose;
pub use schedule::{Schedule, Span};
pub use schedules::{PerDistance, Pulse, Rate, RateCurve, RateRange};
pub use state::State;
