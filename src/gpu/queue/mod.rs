//! Sends steps to the device, and reads reports back from it.

pub(crate) mod backlog;
pub(crate) mod report;
pub(crate) mod store;
pub(crate) mod submission;
