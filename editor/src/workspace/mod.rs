//! The whole editor without its widgets.

pub mod command;
mod exporting;
mod files;
pub mod fitting;
mod safety;
pub mod workspace;
