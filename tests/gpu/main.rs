//! The compute back end, mostly held against the CPU's.

mod life;
mod rig;
