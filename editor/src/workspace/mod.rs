//! The whole editor without its widgets.

pub mod command;
mod exporting;
mod files;
mod safety;
pub mod workspace;
