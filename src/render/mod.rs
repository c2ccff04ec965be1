//! Drawing particles with wgpu.
//!
//! A [`Material`] says how a layout's particles look, and a system's `draw` method pairs the two as a [`Draw`].
//! Three types take a list of draws:
//!
//! | Type | For | Owns |
//! |---|---|---|
//! | [`Renderer`] | a game with its own scene | nothing: it records into your pass |
//! | [`Canvas`] | a window that shows only particles | the depth buffer, bloom and tone mapping |
//! | [`Offscreen`] | pictures and tests | a device as well |

mod arrange;
mod bind;
mod blend;
mod cache;
mod camera;
mod canvas;
mod cull;
pub(crate) mod device;
pub(crate) mod draw;
pub(crate) mod format;
mod history;
mod host;
mod image;
pub(crate) mod keeper;
mod material;
mod model;
mod offscreen;
pub(crate) mod pack;
pub(crate) mod pairing;
mod post;
mod renderer;
mod sort;
mod stage;
pub(crate) mod staging;
mod strip;
pub(crate) mod style;
mod target;
mod texture;
mod trails;
mod uniforms;
pub(crate) mod upload;
mod variant;
pub(crate) mod view;

pub use self::image::Image;
pub use blend::Blend;
pub use camera::{Camera, Lens};
pub use canvas::Canvas;
pub use draw::Draw;
pub use material::Material;
pub use model::{Model, Vertex};
pub use offscreen::{Offscreen, open_device};
pub use renderer::{RenderStats, Renderer};
pub use stage::{Film, Stage};
pub use style::Order;
pub use target::Target;
pub use texture::Texture;
pub use trails::Trails;
pub use view::{Light, View};
