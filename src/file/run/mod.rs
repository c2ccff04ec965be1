//! Policies that are put together at run time, from affectors whose types are erased.

pub(super) mod erased;
pub(super) mod policies;
pub(super) mod stage;
