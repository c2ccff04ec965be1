//! The compute back end, mostly held against the CPU's.

mod catalogue;
mod drawing;
mod expressions;
mod late;
mod life;
mod limits;
mod pipelines;
mod rig;
mod translation;
