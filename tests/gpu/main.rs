//! The compute back end, mostly held against the CPU's.

mod bands;
mod catalogue;
mod collision;
mod cost;
mod culling;
mod depth;
mod drawing;
mod emitter_controls;
mod events;
mod expressions;
mod late;
mod life;
mod limits;
mod links;
mod looks;
mod pictures;
#[cfg(feature = "file")]
mod pieces;
mod pipelines;
mod pool;
mod poses;
mod rig;
#[cfg(feature = "file")]
#[path = "../samples/mod.rs"]
mod samples;
mod translation;
mod tutorial;
