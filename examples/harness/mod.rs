//! What the examples share: a window with an orbiting camera, or a PNG in its place.
//!
//! Every example takes `--png FILE` and `--seconds S`. In a window, drag to orbit, scroll to zoom, press space to
//! pause and escape to leave.
#![allow(dead_code, unused_imports, reason = "each example uses a part of the harness")]

#[path = "../../src/bin/motes/view/display.rs"]
mod display;
mod either;
mod failure;
mod moment;
mod options;
mod orbit;
#[cfg(feature = "file")]
mod presets;
mod scenery;
mod show;
mod textures;
mod window;

pub use either::{ON_GPU, SetUp, play};
pub use failure::Result;
pub use moment::Moment;
#[cfg(feature = "file")]
pub use presets::{play_preset, preset_file};
pub use scenery::{Scenery, lathe, rock};
pub use show::Show;
pub use textures::{noise, puffs};
