//! Other tools' formats. An importer builds a document in this library's format, and finds its images.

pub(super) mod context;
mod curve;
mod designer;
pub(super) mod detect;
mod godot;
mod images;
mod key;
mod libgdx;
mod number;
mod pixi;
mod system;
