//! An effect that is open: its text, its images, its file and its history.

pub mod assets;
pub mod bundle;
pub mod link;
pub mod open;
pub mod presets;
pub mod project;
pub mod save;
pub mod watch;
