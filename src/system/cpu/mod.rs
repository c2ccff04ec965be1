//! The CPU back end.
//!
//! A step walks the pool in blocks. Each block is updated, bears its share of the newborns at the end of the pool, and
//! moves them into its holes while those are in cache. Blocks share nothing, so threads change no result.

#[cfg(feature = "file")]
mod apart;
mod bits;
mod block;
mod chains;
mod emitted;
mod holes;
pub(crate) mod measure;
mod mourn;
pub(crate) mod pool;
mod sides;
mod strip;
mod tile;
