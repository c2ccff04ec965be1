//! The order of the work in a step.
//!
//! Each block is updated, spawns its share of the newborns at the end of the pool, and moves them into its holes while
//! those are still in the cache. Blocks share nothing, so the number of threads changes no result.
//! If there is a death policy, or deaths are reported, the dying are handled after all the blocks.

pub(super) mod blocks;
pub(super) mod death;
pub(super) mod holes;
pub(super) mod layout;
pub(super) mod listener;
pub(super) mod scratch;
mod spawn;
mod typed;
pub(super) mod update;
