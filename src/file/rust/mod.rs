//! Writing an effect as Rust: a layout for each system, and its composed policies.

pub(super) mod effect;
pub mod grid;
mod material;
mod material_options;
mod names;
mod scaling;
mod system;
mod value;
