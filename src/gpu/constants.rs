//! The sizes that the Rust code and the shaders must agree on.

/// The size of every workgroup. It is the maximum that WebGPU's compatibility mode allows.
pub(super) const THREADS: u32 = 128;

/// The maximum number of workgroups for a kernel whose threads loop over the work. It is enough to fill a large GPU.
pub(super) const LOOPING_GROUPS: u32 = 1024;

pub(super) const MAX_PAGES: usize = 256;

/// The number of rows in a section. A page counts its dead particles separately for each section.
pub(super) const SECTION_ROWS: u32 = 1024;
