//! Turning particles into instances without leaving the device.

mod instances;
mod recorder;
mod sort;
mod source;
pub(crate) mod trace;
mod trails;
