//! Running copies of a loaded effect.

mod assemble;
mod carry;
mod copies;
pub(crate) mod instance;
mod keys;
mod life_cycle;
pub(crate) mod pool;
mod reload;
pub(crate) mod snapshot;
pub(crate) mod spawner;
mod timeline;
mod values;
