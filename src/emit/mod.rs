//! Where and when particles are born: emitters, schedules and bursts.
//!
//! In each step, the emitters of a system are reduced to a list of births. Both back ends read that same list.

pub(crate) mod admit;
mod adopt;
pub(crate) mod birth_run;
mod burst;
mod catch_up;
pub(crate) mod density;
mod dormancy;
mod emission;
mod emitter;
pub(crate) mod emitters;
pub(crate) mod group;
mod grouping;
mod index_set;
pub(crate) mod live_emitter;
pub(crate) mod path;
pub(crate) mod placement;
pub(crate) mod plan;
mod planning;
mod pose;
pub(crate) mod pose_delta;
pub(crate) mod queue;
mod scaled;
mod schedule;
mod schedules;
pub(crate) mod seed;
mod state;
mod tasks;
pub(crate) mod transform;
mod velocity;
pub(crate) mod world_pose;

pub use burst::Burst;
pub use emitter::{Emitter, EmitterId};
pub use pose::Pose;
pub use schedule::{Schedule, Span};
pub use schedules::{PerDistance, Pulse, Rate, RateCurve, RateRange};
pub use state::State;
