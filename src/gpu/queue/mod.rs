//! Sends a system's commands to the device, and receives its reports.

pub(crate) mod command;
pub(crate) mod report;
pub(crate) mod submission;
pub(crate) mod system_queue;
mod unrecoverable;
