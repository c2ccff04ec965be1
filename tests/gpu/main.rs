//! The compute back end, mostly held against the CPU's.

mod catalogue;
mod collision;
mod drawing;
mod emitter_controls;
mod expressions;
mod late;
mod life;
mod limits;
#[cfg(feature = "file")]
mod pieces;
mod pipelines;
mod poses;
mod rig;
#[cfg(feature = "file")]
#[path = "../samples/mod.rs"]
mod samples;
mod translation;
