//! [`Effect`](effect::Effect): several systems with their links, materials and trails.

#[cfg(feature = "render")]
mod draw;
#[cfg(feature = "render")]
mod draw_list;
pub(crate) mod effect;
pub(crate) mod event_summary;
mod events;
#[cfg(feature = "gpu")]
mod gpu;
pub(crate) mod key;
mod life_cycle;
mod link;
mod member;
pub(crate) mod pool;
pub(crate) mod reload;
mod scaling;
pub(crate) mod snapshot;
