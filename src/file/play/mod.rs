//! Running copies of a loaded effect.

pub(crate) mod instance;
mod life_cycle;
pub(crate) mod spawner;
