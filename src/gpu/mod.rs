//! The compute back end: policies are traced into WGSL, and the particles never leave the device.
//!
//! | Folder | Job |
//! |---|---|
//! | `trace` | runs lane code to record it, and writes the recording as WGSL |
//! | `step` | defines the step shaders, and the pages of particles that they run on |
//! | `queue` | holds steps until there is an encoder, records them, and reads the reports back |
//! | `draw` | sorts and packs particles for the renderer |
//!
//! Start at `GpuPool::step` in `pool.rs`.

mod bind_group;
mod constants;
mod context;
mod draw;
mod memory;
mod pool;
mod program;
mod queue;
mod step;
mod trace;

pub use context::Gpu;
pub(crate) use pool::GpuPool;
#[allow(unused_imports, reason = "only effect files use some of them")]
pub(crate) use step::policies::{StepTrace, Traceable, TraceablePolicy};
#[allow(unused_imports, reason = "only effect files use them")]
pub(crate) use trace::{Header, Tracer};
