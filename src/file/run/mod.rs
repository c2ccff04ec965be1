//! Policies that are put together at run time, from affectors whose types are erased.

pub(super) mod erased;
mod fused;
pub(super) mod policies;
pub(super) mod stage;
pub(super) mod target;
