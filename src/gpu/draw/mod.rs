//! Turning particles into instances without leaving the device.

pub(crate) mod instances;
mod sort;
mod source;
pub(crate) mod trace;
