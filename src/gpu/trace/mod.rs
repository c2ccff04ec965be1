//! Runs lane code to record what it does. Its operations become WGSL, and its numbers become the shader's inputs.

mod compiled;
mod tables;
mod tape;
mod tracer;
pub(super) mod wgsl;

pub(crate) use compiled::CompiledTape;
pub(crate) use tape::{Header, Tape};
pub(crate) use tracer::Tracer;
