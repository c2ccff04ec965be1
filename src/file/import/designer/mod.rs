//! Particle Designer's formats. Each container is read into one flat list of settings, which becomes a document.

pub(super) mod dictionary;
mod look;
mod material;
mod motion;
mod settings;
mod texture;
mod timing;
pub(super) mod translate;
pub(super) mod xml;
