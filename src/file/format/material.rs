//! How particles look.

use crate::piece::Argument;
use crate::{Error, check};
use glam::{Vec3, Vec4};

/// How particles look.
#[derive(Argument, Debug)]
pub struct Material {
    /// How a particle's colour is combined with what is behind it.
    #[param(default)]
    pub blend: Blend,
    /// What is drawn for each particle.
    #[param(default)]
    pub form: Form,
    /// A PNG, JPEG, WebP or TIFF image with straight alpha, by its path from this file. The default is a soft dot.
    pub texture: Option<String>,
    /// The part of the texture that is used: `[left, top, right, bottom]`, from 0 to 1.
    #[param(fraction, label = "an edge of the region")]
    pub region: Option<[f32; 4]>,
    /// Cuts the texture into cells, which a particle's frame counts row by row.
    pub sheet: Option<Sheet>,
    /// Multiplies every particle's colour.
    #[param(non_negative, default = [1.0; 4], label = "a channel of the tint")]
    pub tint: Vec4,
    /// Multiplies every particle's size.
    #[param(non_negative, default = 1.0)]
    pub size: f32,
    /// Particles fade out within this distance in front of the scene.
    #[param(non_negative, default, label = "the soft distance")]
    pub soft: f32,
    /// The order of drawing. By default the blend mode chooses.
    pub order: Option<Order>,
    /// Whether a mesh is shown in its own colour, without lighting.
    #[param(default, since = 2)]
    pub unlit: bool,
    /// The name of a shader that the game has registered.
    #[param(since = 2)]
    pub shader: Option<String>,
}

#[derive(Argument, Clone, Copy, Debug)]
pub enum Blend {
    /// Covers what is behind it, by its alpha.
    Alpha,
    /// Adds its light.
    Additive,
    /// Its colour has been multiplied by its alpha already.
    Premultiplied,
    /// Darkens what is behind it.
    Multiply,
    /// Opaque where alpha is at least this value, and not drawn elsewhere.
    Cutout(#[param(fraction, label = "the cutout's threshold")] f32),
    /// Replaces what is behind it.
    Opaque,
    /// Blends sRGB numbers as they are, with OpenGL's factors, as most 2D engines do. The system's colours are
    /// then sRGB numbers too.
    Encoded {
        /// Multiplies the particle's colour.
        source: Factor,
        /// Multiplies the colour behind it.
        destination: Factor,
        /// Whether the texture's colour is multiplied by its alpha first.
        #[param(default = true)]
        premultiply_texture: bool,
        /// Whether the particle's colour is multiplied by its alpha first.
        #[param(default)]
        premultiply_color: bool,
    },
}

#[derive(Argument, Clone, Copy, Debug, PartialEq)]
pub enum Factor {
    Zero,
    One,
    SrcColor,
    OneMinusSrcColor,
    SrcAlpha,
    OneMinusSrcAlpha,
    DstAlpha,
    OneMinusDstAlpha,
    DstColor,
    OneMinusDstColor,
}

#[derive(Argument, Clone, Debug, PartialEq)]
pub enum Form {
    /// A quad that faces the camera.
    Billboard,
    /// A quad stretched backwards along the velocity by this many seconds of travel.
    Stretched(#[param(non_negative, seconds, label = "the seconds of travel")] f32),
    /// A quad that turns about this axis to face the camera.
    Axial(#[param(direction, label = "the form's axis")] Vec3),
    /// A quad that lies in the plane with this normal.
    Planar(#[param(direction, label = "the form's axis")] Vec3),
    /// A quad that lies in the plane with this normal, and is then turned by the particle's orientation.
    #[param(since = 2)]
    Oriented(#[param(direction, label = "the form's axis")] Vec3),
    /// One pixel.
    Point,
    /// A line one pixel wide, which extends backwards by this many seconds of travel.
    Line(#[param(non_negative, seconds, label = "the seconds of travel")] f32),
    /// A band through each emitter's particles.
    Ribbon,
    /// The model with this name: `"cube"`, or one that the game has registered.
    #[param(since = 2)]
    Mesh(String),
}

/// The cells of a texture.
#[derive(Argument, Clone, Copy, Debug)]
pub struct Sheet {
    /// How many cells there are from left to right.
    #[param(positive, label = "the number of cells in the sheet")]
    pub columns: u32,
    /// How many there are from top to bottom.
    #[param(positive, label = "the number of cells in the sheet")]
    pub rows: u32,
    /// How many of the cells are used. The default is all of them.
    #[param(since = 2)]
    pub frames: Option<u32>,
    /// Whether each cell fades into the next.
    #[param(default)]
    pub smooth: bool,
}

#[derive(Argument, Clone, Copy, Debug)]
pub enum Order {
    Unsorted,
    Depth,
    OldestFirst,
    NewestFirst,
}

/// A band behind each particle.
#[derive(Argument, Debug)]
pub struct Trail {
    /// How much of each particle's path is shown.
    #[param(positive, seconds)]
    pub seconds: f32,
    /// Its form is ignored.
    #[param(default)]
    pub material: Material,
}

impl Material {
    #[cfg(feature = "render")]
    pub fn is_encoded(&self) -> bool {
        matches!(self.blend, Blend::Encoded { .. })
    }

    /// Refuses what the renderer would refuse to draw. It runs at load time, even in a build with no renderer.
    pub fn check_numbers(&self) -> Result<(), Error> {
        self.check("the material", crate::piece::Limit::Any)?;
        let Some(Sheet { columns, rows, frames, .. }) = self.sheet else { return Ok(()) };
        let cells = (columns as usize).saturating_mul(rows as usize);
        check::at_most("the number of cells in the sheet", cells, 1 << 16)?;
        let frames = frames.unwrap_or(1);
        let fits = (1..=cells).contains(&(frames as usize));
        check::that(fits, "the number of frames", frames as f32, "from 1 to the number of cells")
    }
}
