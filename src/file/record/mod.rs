//! Pictures of an effect file: choosing a camera, recording frames, and sprite sheets.

mod clip;
mod framing;
mod layers;
mod recorder;
mod sheet;

pub use clip::Clip;
pub use framing::{Framer, Framing};
pub use recorder::{Progress, Recorder};
pub use sheet::SpriteSheet;
