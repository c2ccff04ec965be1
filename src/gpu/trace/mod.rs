//! Running lane code to find out what it does: its operations become WGSL, and its numbers the shader's inputs.

mod lanes;
mod tables;
mod tape;
pub(super) mod wgsl;

pub(super) use lanes::Tracer;
pub(super) use tape::{Header, Node, Tape};
