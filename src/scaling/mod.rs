//! A whole level of effects: sleep, detail and a budget of particles.
//!
//! An effect declares its [`Scaling`]. In each frame a [`Scaler`] compares that with the game's [`Viewpoint`]s.
//! `docs/scaling.md` is the manual.

mod apply;
mod budget;
mod claim;
mod estimate;
pub(crate) mod host;
mod scaler;
mod settings;
mod sight;
pub(crate) mod sites;
mod sleepers;
mod survey;
pub(crate) mod viewpoint;

pub use host::Scalable;
pub use scaler::{Scaler, Summary};
pub use settings::{Scaling, WhenCulled};
pub use viewpoint::Viewpoint;
