//! [`EffectPool`]: many plays of one effect, which share its systems.
//!
//! Play `i` has group `i` of the emitters in each system. `emit/group.rs` describes those.

#[cfg(feature = "render")]
mod draw;
mod groups;
mod life_cycle;
mod play;
mod play_mut;
mod pool;
mod prewarm;
mod reload;
mod scaling;
mod snapshot;
mod tuning;

pub use play::PlayId;
pub use play_mut::PlayMut;
pub use pool::EffectPool;
pub use snapshot::PoolSnapshot;
