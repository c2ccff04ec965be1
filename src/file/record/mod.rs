//! Pictures of an effect file: choosing a camera, recording frames, and sprite sheets.

pub(super) mod clip;
pub(super) mod framing;
mod layers;
pub(super) mod recorder;
pub(super) mod sheet;
