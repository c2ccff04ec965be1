//! Turning a document into running systems.

mod chain;
pub(super) mod flat;
mod fused;
pub(super) mod instance;
mod life_cycle;
#[cfg(feature = "render")]
pub(super) mod look;
pub(super) mod pieces;
pub(super) mod recipe;
pub(super) mod solids;
pub(super) mod spawner;
