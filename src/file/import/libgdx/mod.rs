//! libGDX's `.p` files. Each emitter becomes a system, or several if its newborns change along its loop.

mod births;
mod emitter;
mod look;
mod motion;
mod scaled;
mod schedule;
mod shape;
mod steps;
mod text;
mod translate;

pub(super) use text::is_effect;
pub(super) use translate::translate;
