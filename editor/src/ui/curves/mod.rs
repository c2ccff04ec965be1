//! The editor of curves and gradients.

pub mod editor;
mod graph;
pub mod paint;
