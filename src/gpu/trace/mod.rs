//! Running lane code to find out what it does: its operations become WGSL, and its numbers the shader's inputs.

mod compiled;
mod tables;
mod tape;
mod tracer;
pub(super) mod wgsl;

pub(super) use compiled::CompiledTape;
pub(super) use tape::{Header, Tape};
pub(super) use tracer::Tracer;
