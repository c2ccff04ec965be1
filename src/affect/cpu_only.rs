//! The bound of everything that does not run on the GPU.

use crate::{Cpu, Sealed};

/// The back ends that can run plain Rust: only [`Cpu`].
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "this works only on the CPU",
    label = "not for a system on the GPU",
    note = "`each`, `set_from` and ray queries run plain Rust: write an `#[affector]` on lanes instead",
    note = "events and threads need the particles in main memory"
)]
pub trait CpuOnly: Sealed + 'static {}

impl Sealed for Cpu {}

#[diagnostic::do_not_recommend]
impl CpuOnly for Cpu {}
