//! How particles look.

use super::band::{Beam, Tiling};
use super::shading::{Distortion, Erosion, Lighting, MotionVectors};
use crate::affect::Curve;
use crate::piece::Argument;
use crate::{Error, check};
use glam::{Vec2, Vec3, Vec4};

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
    #[param(refers_to = Image)]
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
    /// Whether a mesh, or a material with `lighting`, is shown in its own colour, without lighting.
    #[param(default, since = 2)]
    pub unlit: bool,
    /// The name of a shader that the game has registered.
    #[param(since = 2, refers_to = Shader)]
    pub shader: Option<String>,
    /// Lights it by the view's lights.
    #[param(since = 2)]
    pub lighting: Option<Lighting>,
    /// Light of its own: a gradient over its mask, times that mask. The mask is the emission map or channel, or else 1.
    #[param(non_negative, since = 2)]
    pub emission: Option<Curve<Vec4>>,
    /// An image whose colours multiply the emission.
    #[param(since = 2, refers_to = Image)]
    pub emission_map: Option<String>,
    /// Whether it takes on the view's fog.
    #[param(default, since = 2)]
    pub fogged: bool,
    /// It is gone up to the first of these depths from the camera, and whole from the second.
    #[param(since = 2)]
    pub fade_near: Option<[f32; 2]>,
    /// Lets a particle's alpha erode it.
    #[param(since = 2)]
    pub erosion: Option<Erosion>,
    /// Slides each cell of the sheet into the next.
    #[param(since = 2)]
    pub motion_vectors: Option<MotionVectors>,
    /// Bends the scene behind it. It needs the blend mode `alpha`.
    #[param(since = 2)]
    pub distortion: Option<Distortion>,
    /// Slides its textures by so many of their widths and heights in a second, and repeats them.
    #[param(since = 2)]
    pub scroll: Option<Vec2>,
    /// The point of each quad that is at its particle, from (0, 0) at the top left. The default is the middle.
    #[param(since = 2)]
    pub pivot: Option<Vec2>,
    /// Whether each particle's `axis` gives the width of a band, the heading of a stretched quad or the top of an axial one.
    #[param(default, since = 2)]
    pub along_axis: bool,
    /// Whether sizes are counted in pixels.
    #[param(default, since = 2)]
    pub in_pixels: bool,
    /// Whether texels are sharp squares.
    #[param(default, since = 2)]
    pub nearest: bool,
    /// Rounds each quad to a grid on the screen, whose squares are this many pixels wide.
    #[param(positive, since = 2, label = "the side of the pixel grid")]
    pub snap: Option<u32>,
    /// Whether quads and bands can be thinner than two pixels.
    #[param(default, since = 2)]
    pub exact_size: bool,
    /// Cells of any sizes, in place of a sheet. Each is `[left, top, width, height]` in texels.
    #[param(since = 2)]
    pub cells: Option<Vec<[u32; 4]>>,
    /// Curves a band through its points, with this many subdivisions between each two.
    #[param(range(1, 64), since = 2, label = "a smooth band's number of subdivisions")]
    pub smooth: Option<u32>,
    /// How the texture lies along a band. By default it is stretched over its points, or over the seconds of a trail.
    #[param(since = 2)]
    pub tiling: Option<Tiling>,
    /// Its particles are sorted by depth together with those of every material that has the same number.
    #[param(since = 2)]
    pub sort_group: Option<u32>,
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
    /// A quad that turns to the eye itself, with its top towards this direction.
    #[param(since = 2)]
    FacingEye(#[param(direction, label = "the form's axis")] Vec3),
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
    /// A band through the particles that have the same `strip`.
    #[param(since = 2)]
    Strips,
    /// A band from each particle to its `beam_end`.
    #[param(since = 2)]
    Beam(Box<Beam>),
    /// The model with this name: `"cube"`, or one that the game has registered.
    #[param(since = 2)]
    Mesh(#[param(refers_to = Model)] String),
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
    /// The paths of the fields that name an image.
    pub const TEXTURE_FIELDS: [&str; 8] = [
        "texture",
        "lighting.normal_map",
        "lighting.six_way.first",
        "lighting.six_way.second",
        "emission_map",
        "erosion.mask",
        "motion_vectors.map",
        "distortion.map",
    ];

    /// The names of its images, each with its entry in [`TEXTURE_FIELDS`](Self::TEXTURE_FIELDS).
    pub fn textures_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut String)> {
        let (normals, six_way) =
            self.lighting.as_mut().map_or((None, None), |it| (it.normal_map.as_mut(), it.six_way.as_mut()));
        let (first, second) = six_way.map(|maps| (&mut maps.first, &mut maps.second)).unzip();
        let names = [
            self.texture.as_mut(),
            normals,
            first,
            second,
            self.emission_map.as_mut(),
            self.erosion.as_mut().and_then(|erosion| erosion.mask.as_mut()),
            self.motion_vectors.as_mut().map(|vectors| &mut vectors.map),
            self.distortion.as_mut().map(|distortion| &mut distortion.map),
        ];
        Self::TEXTURE_FIELDS.into_iter().zip(names).filter_map(|(field, name)| Some((field, name?)))
    }

    /// Whether a quad would look any different if it were turned or mirrored.
    pub fn has_picture(&self) -> bool {
        let has_light_map = self.lighting.as_ref().is_some_and(|it| it.normal_map.is_some() || it.six_way.is_some());
        let has_map = self.emission_map.is_some() || self.erosion.is_some() || self.distortion.is_some();
        self.texture.is_some()
            || self.shader.is_some()
            || self.region.is_some()
            || self.pivot.is_some()
            || has_light_map
            || has_map
    }

    #[cfg(feature = "render")]
    pub fn is_encoded(&self) -> bool {
        matches!(self.blend, Blend::Encoded { .. })
    }

    /// Refuses the numbers that the renderer would refuse. It runs at load time, even in a build with no renderer.
    pub fn check_numbers(&self) -> Result<(), Error> {
        self.check("the material", crate::piece::Limit::Any)?;
        self.fade_near.map_or(Ok(()), |[hidden, whole]| check::range("the near fade", &(hidden..whole)))?;
        if self.lighting.as_ref().is_some_and(|lighting| lighting.normal_map.is_some() && lighting.six_way.is_some()) {
            return Err(Error::Unsupported {
                name: "lighting",
                needs: "either a `normal_map` or `six_way` maps, not both",
            });
        }
        let Some(Sheet { columns, rows, frames, .. }) = self.sheet else { return Ok(()) };
        let cells = (columns as usize).saturating_mul(rows as usize);
        check::at_most("the number of cells in the sheet", cells, 1 << 16)?;
        let frames = frames.unwrap_or(1);
        let fits = (1..=cells).contains(&(frames as usize));
        check::that(fits, "the number of frames", frames as f32, "from 1 to the number of cells")
    }
}
