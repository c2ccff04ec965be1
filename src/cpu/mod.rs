//! The CPU back end.
//!
//! The rows of a pool are divided at three sizes:
//!
//! | Name | Rows | Fits in | Code |
//! |---|---|---|---|
//! | block | 8,192 | the L2 cache | `step` decides what happens to each block, and in what order |
//! | tile | 512 or 1,024 | the L1 cache | `kernel` holds the loops, and each call of one covers a tile |
//! | batch | 8, or 16 with AVX-512 | SIMD registers | an affector sees one batch at a time |
//!
//! Start at `CpuPool::step` in `pool.rs`.

mod bits;
pub(crate) mod kernel;
mod owner_index;
pub(crate) mod pool;
mod row_range;
mod shares;
mod sharing;
mod sizes;
mod step;
pub(crate) mod threads;
mod typed;
