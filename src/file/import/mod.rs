//! Particle Designer's formats. Each container is read into one flat list of settings, which becomes a document.

pub(super) mod designer;
pub(super) mod dictionary;
mod look;
mod material;
mod motion;
pub(super) mod settings;
mod system;
mod texture;
mod timing;
pub(super) mod xml;
