//! Reading and changing an effect's document. Nothing here draws.

pub mod clipboard;
pub mod curve;
pub mod curve_presets;
mod differences;
pub mod edit;
pub mod format;
pub mod history;
pub mod initial;
pub mod names;
pub mod numbers;
pub mod parameter;
pub mod path;
pub mod spelling;
