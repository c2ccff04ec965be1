//! What becomes of the events that a step has recorded.

pub(crate) mod arrivals;
pub(crate) mod export;
pub(crate) mod link;
