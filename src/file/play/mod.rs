//! Running copies of a loaded effect.

mod assemble;
mod copies;
pub(crate) mod instance;
mod life_cycle;
pub(crate) mod spawner;
mod values;
