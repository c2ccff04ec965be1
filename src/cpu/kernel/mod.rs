//! The SIMD loops. Each is a `Job`, which `Isa::run` compiles for every instruction set.
//!
//! `tile.rs` has the loop that loads the batches of a tile and stores them. The other files give it a body, except
//! `sparse.rs` and `gathered.rs`, which loop over a copy of some rows.

pub(crate) mod bounds;
pub(super) mod death_times;
pub(crate) mod fused;
mod gathered;
pub(super) mod lane_runs;
pub(super) mod lookahead;
pub(super) mod placement;
pub(crate) mod policies;
pub(crate) mod read;
pub(crate) mod repose;
mod runner;
pub(crate) mod single;
mod sparse;
pub(super) mod step_columns;
pub(crate) mod tile;
pub(crate) mod unfused;
