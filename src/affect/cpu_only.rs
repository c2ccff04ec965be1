//! The bounds of what runs on only one back end.

use crate::{Cpu, Sealed};

/// The back ends that can run plain Rust: only [`Cpu`].
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "this works only on the CPU",
    label = "not for a system on the GPU",
    note = "`each`, `set_from` and ray queries run plain Rust: write an `#[affector]` on lanes instead",
    note = "snapshots, threads and access to single particles need them in main memory: see `read_back` and `burst_with`"
)]
pub trait CpuOnly: Sealed + 'static {}

impl Sealed for Cpu {}

#[diagnostic::do_not_recommend]
impl CpuOnly for Cpu {}

/// The back ends that can read the scene's depth buffer: only the GPU.
#[cfg(feature = "gpu")]
#[diagnostic::on_unimplemented(
    message = "this works only on the GPU",
    label = "not for a system on the CPU",
    note = "the depth buffer stays on the device: on the CPU, use `Collide::new(Rays)` with the game's own ray query"
)]
pub trait GpuOnly: Sealed + 'static {}
