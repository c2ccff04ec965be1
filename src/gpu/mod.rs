//! The compute back end: policies are traced into WGSL, and the particles never leave the device.
//!
//! | Folder | Job |
//! |---|---|
//! | `compute` | has the buffers and pipelines, and merges the jobs of many systems into one pass |
//! | `trace` | runs lane code to record it, and writes the recording as WGSL |
//! | `step` | has a system's memory on the device, and the jobs that step it and extend its trails |
//! | `events` | copies events out for the game, and turns them into the births of a child |
//! | `queue` | holds a system's commands until there is an encoder, and receives its reports |
//! | `draw` | sorts and packs particles for the renderer |
//!
//! Start at `GpuPool::step` in `pool.rs`.

/// The sources of some files in `shaders`, by their names. It is for the files in the folders here.
macro_rules! shaders {
    ($($name:literal),*) => {
        &[$(include_str!(concat!("../shaders/", $name, ".wgsl"))),*]
    };
}

mod compute;
mod context;
mod draw;
mod events;
mod link;
mod pool;
mod queue;
mod read_back;
mod records;
mod scene;
mod step;
mod trace;

pub use context::Gpu;
pub(crate) use pool::GpuPool;
pub use read_back::ReadBack;
#[allow(unused_imports, reason = "only effect files use some of them")]
pub(crate) use step::policies::{StepOptions, StepTrace, Traceable, TraceablePolicy};
#[allow(unused_imports, reason = "only effect files use it")]
pub(crate) use trace::Tracer;
