//! PixiJS's particle-emitter JSON. Both of its forms are read into one `Emitter`, which becomes one system.

mod behaviors;
mod emitter;
mod json;
mod legacy;
mod list;
mod look;
mod motion;
mod path;
mod schedule;
mod shape;
mod translate;

pub(super) use translate::translate;
