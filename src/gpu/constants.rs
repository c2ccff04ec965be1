//! The sizes that the Rust code and the shaders must agree on.

/// The size of every workgroup: the most that WebGPU's compatibility mode allows.
pub(super) const THREADS: u32 = 128;

/// The most workgroups for a kernel whose threads loop over the work. They fill a large GPU.
pub(super) const LOOPING_GROUPS: u32 = 1024;

pub(super) const MAX_PAGES: usize = 256;

/// The rows whose dead are counted together.
pub(super) const BLOCK: u32 = 1024;
