//! A whole level: fields, moving solids, aligned links and scaling.
//!
//! Most effects here are files, which need no compiling and run on both back ends.

mod budget;
mod changes;
mod drawing;
mod fields;
mod gathering;
mod grid_files;
mod grids;
mod hills;
mod links;
mod own_solids;
mod quick_test;
mod resting;
mod rig;
mod sampling;
mod sleep;
mod solids;
mod village;

#[path = "../../examples/village/effects.rs"]
mod effects;
#[path = "../../examples/village/level.rs"]
#[allow(dead_code, reason = "the example uses the rest")]
mod level;
