//! Runs lane code to record what it does. Its operations become WGSL, and its numbers become the shader's inputs.

mod compiled;
mod copies;
mod tables;
mod tape;
mod tracer;
mod traffic;
mod wgsl;

pub(crate) use compiled::{Compiled, Programs, Sent};
pub(crate) use tape::Tape;
pub(crate) use tracer::Tracer;
