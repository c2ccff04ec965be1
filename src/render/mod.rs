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
//!
//! A game with a render thread first gives its draws to a [`Packer`], and sends the [`Packed`] result to that thread.

pub(crate) mod bands;
pub(crate) mod canvas;
pub(crate) mod draw;
mod fog;
pub(crate) mod frustum;
pub(crate) mod instances;
mod interleave;
mod light;
pub(crate) mod material;
mod own_view;
mod packed;
mod packer;
mod pipeline;
mod renderer;
mod stats;
mod target;
mod view;

pub use crate::atlas::Atlas;
pub use bands::trails::Trails;
pub use canvas::camera::{Camera, Lens};
pub use canvas::canvas::Canvas;
pub use canvas::image::Image;
pub use canvas::offscreen::{Offscreen, open_device};
pub use canvas::stage::{Film, Stage};
pub use draw::Draw;
pub use fog::Fog;
pub use light::{Light, PointLight};
pub use material::beam::Beam;
pub use material::blend::Blend;
pub use material::erosion::Erosion;
pub use material::lighting::{Lighting, SixWayChannel};
pub use material::material::Material;
pub use material::model::{Model, Vertex};
pub use material::order::Order;
pub use material::texture::Texture;
pub use packed::Packed;
pub use packer::Packer;
pub use renderer::Renderer;
pub use stats::{ComputeStats, RenderStats};
pub use target::Target;
pub use view::View;
