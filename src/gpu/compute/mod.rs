//! Runs compute shaders for many systems at once. It knows nothing about particles.

mod chunks;
mod completion;
pub(crate) mod device;
mod dispatches;
pub(crate) mod heap;
pub(crate) mod memory;
pub(crate) mod program;
pub(crate) mod record;
pub(crate) mod recorder;
pub(crate) mod transfer;

pub(crate) use chunks::ChunkKind;
pub(crate) use completion::Receipt;
pub(crate) use dispatches::{Binding, Job, Order};
