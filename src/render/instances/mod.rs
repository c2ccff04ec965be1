//! From particles to vertex buffers: culling, sorting, packing and uploading.

pub(crate) mod arrange;
mod cpu_source;
pub(crate) mod cull;
pub(crate) mod format;
pub(crate) mod pack;
mod partitions;
pub(crate) mod sort;
pub(crate) mod sort_key;
pub(crate) mod source;
pub(crate) mod tint;
mod transpose;
pub(crate) mod upload;
mod vertex_memory;
