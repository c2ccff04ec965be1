//! The compute back end: policies are traced into WGSL, and the particles never leave the device.

mod backlog;
mod context;
mod draw;
mod instances;
mod memory;
mod pages;
mod policies;
mod pool;
mod program;
mod report;
mod sort;
mod store;
mod system;
mod trace;
mod upkeep;
mod work;

pub use context::Gpu;
