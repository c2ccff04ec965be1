//! The compute back end, mostly held against the CPU's.

mod catalogue;
mod collision;
mod drawing;
mod emitter_controls;
mod expressions;
mod late;
mod life;
mod limits;
mod pipelines;
mod poses;
mod rig;
mod translation;
