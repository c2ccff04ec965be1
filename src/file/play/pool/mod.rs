//! [`Pool`]: many plays of one file.

mod life_cycle;
mod parameters;
mod play_mut;
mod pool;
mod reload;
mod snapshot;

pub use play_mut::PlayMut;
pub use pool::Pool;
pub use snapshot::PoolSnapshot;
