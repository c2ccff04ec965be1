//! Godot 4's text scenes and resources. Each particle node becomes a system.

mod canvas_look;
mod color;
mod curves;
mod emitter;
mod links;
mod motion;
mod parameter;
mod points;
mod project;
mod properties;
mod schedule;
mod shape;
mod spatial_look;
mod sprite;
mod text;
mod texture;
mod translate;
mod tree;
mod unplayed;

pub(super) use text::is_text_resource;
pub(super) use translate::translate;
