//! The settings of a material, without its layout's type.

use super::options::Options;
use super::order::Order;
use super::part_columns::PartColumns;
use super::texture::TexelEncoding;
use crate::parts::color8::encode_srgb;
use crate::render::instances::format::Format;
use crate::render::{Beam, Blend, Model, Texture};
use crate::{Error, check};
use glam::{UVec2, Vec2, Vec3, Vec4};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Point,
    Line(f32),
    Billboard,
    Stretched(f32),
    Axial(Vec3),
    FacingEye(Vec3),
    Planar(Vec3),
    Oriented(Vec3),
    Mesh(Model),
    Ribbon,
    Strips,
    Trail,
    Beam(Arc<Beam>),
}

#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub columns: PartColumns,
    pub form: Form,
    pub blend: Blend,
    pub order: Order,
    pub texture: Option<Texture>,
    pub region: (Vec2, Vec2),
    pub grid: UVec2,
    /// How many cells of the grid are used, if not all.
    pub frames: Option<u32>,
    pub blend_frames: bool,
    pub tint: Vec4,
    pub size: f32,
    pub softness: f32,
    pub lit: bool,
    pub cull_each: bool,
    pub max_segment_length: f32,
    pub shader: Option<Arc<str>>,
    pub bindings: Option<(wgpu::BindGroupLayout, wgpu::BindGroup)>,
    /// The columns of each part that the user's shader reads.
    pub read_parts: Vec<Range<usize>>,
    /// Those, and then the `Axis` and the `Travel` if they are drawn.
    pub shader_parts: Vec<Range<usize>>,
    pub options: Option<Arc<Options>>,
}

impl Style {
    pub fn new(columns: PartColumns, blend: Blend) -> Self {
        Self {
            columns,
            form: Form::Billboard,
            blend,
            order: Some(blend.default_order()).filter(|&order| columns.allows(order)).unwrap_or(Order::Unsorted),
            texture: None,
            region: (Vec2::ZERO, Vec2::ONE),
            grid: UVec2::ONE,
            frames: None,
            blend_frames: false,
            tint: Vec4::ONE,
            size: 1.0,
            softness: 0.0,
            lit: true,
            cull_each: false,
            max_segment_length: f32::INFINITY,
            shader: None,
            bindings: None,
            read_parts: Vec::new(),
            shader_parts: Vec::new(),
            options: None,
        }
    }

    #[inline]
    pub fn options(&self) -> &Options {
        static NONE: Options = Options::NONE;
        self.options.as_deref().unwrap_or(&NONE)
    }

    /// What its colours are multiplied by, to look tinted by a linear colour.
    pub fn factor_for(&self, tint: Vec4) -> Vec4 {
        if matches!(self.blend, Blend::Encoded { .. }) && tint != Vec4::ONE { encode_srgb(tint) } else { tint }
    }

    pub fn check(&self) -> Result<(), Error> {
        check::non_negative("a material's size", self.size)?;
        check::non_negative("a material's softness", self.softness)?;
        check::non_negative("a material's stretch", self.stretch())?;
        check::non_negative("a material's cutout threshold", self.threshold())?;
        check::direction("a material's axis", self.axis())?;
        check::finite("a material's tint", self.tint)?;
        check::finite("a material's region", self.region.0)?;
        check::finite("a material's region", self.region.1)?;
        check::that(
            self.max_segment_length > 0.0,
            "a material's longest segment",
            self.max_segment_length,
            "above zero",
        )?;
        check::positive("the shorter side of a material's grid", self.grid.min_element() as f32)?;
        if let Some(frames) = self.frames {
            check::positive("a material's number of frames", frames as f32)?;
            let in_grid = (self.grid.x as usize).saturating_mul(self.grid.y as usize);
            let cells = self.options().atlas.as_ref().map_or(in_grid, |atlas| atlas.len());
            check::at_most("a material's number of frames", frames as usize, cells)?;
        }
        self.check_options()?;
        if self.columns.allows(self.order) {
            Ok(())
        } else {
            Err(Error::Unsupported { name: "ordering by birth", needs: "a layout with `Life` or `Id`" })
        }
    }

    pub fn format(&self) -> Format {
        let has_extent = !matches!(self.form, Form::Point | Form::Line(_));
        Format {
            color8: self.columns.color8,
            motion: matches!(self.form, Form::Line(_) | Form::Stretched(_)) || self.is_band_or_beam(),
            beam: matches!(self.form, Form::Beam(_)),
            scale: self.columns.scale && has_extent && !self.is_band_or_beam(),
            scaled_width: self.columns.scale && self.is_band_or_beam(),
            orientation: matches!(self.form, Form::Mesh(_) | Form::Oriented(_)),
            shader_parts: self.shader_parts.len(),
        }
    }

    /// The bytes of an instance. They end after the colour if nothing that follows is needed.
    pub fn stride(&self) -> usize {
        self.stride_of(self.format())
    }

    pub fn stride_of(&self, format: Format) -> usize {
        match format.bytes() as usize {
            Format::PLAIN_BYTES if self.columns.rotation_or_frame => Format::PLAIN_BYTES,
            Format::PLAIN_BYTES if self.columns.color8 => Format::TRIMMED_COLOR8_BYTES,
            Format::PLAIN_BYTES => Format::TRIMMED_BYTES,
            bytes => bytes,
        }
    }

    /// A solid particle is never soft, because it is part of the scene that soft particles fade against.
    pub fn is_soft(&self) -> bool {
        self.softness > 0.0 && !self.blend.is_solid()
    }

    /// Whether its instances are sorted or culled, and so depend on the view.
    pub fn is_arranged(&self) -> bool {
        self.order != Order::Unsorted || self.culls_each()
    }

    pub fn is_band(&self) -> bool {
        matches!(self.form, Form::Ribbon | Form::Strips | Form::Trail)
    }

    pub fn is_band_or_beam(&self) -> bool {
        self.is_band() || matches!(self.form, Form::Beam(_))
    }

    /// The number of vertices in one instance. For a mesh, it is the number of indices.
    pub fn vertices(&self) -> u32 {
        match &self.form {
            Form::Point => 1,
            Form::Line(_) => 2,
            Form::Mesh(model) => model.0.indices.len() as u32,
            _ => 2 * self.segments() + 2,
        }
    }

    /// How far from its position a particle may be drawn. `size` is its size multiplied by its largest scale.
    pub fn bounding_radius(&self, size: f32, speed: f32) -> f32 {
        let off_center = self.options().pivot.map_or(0.0, |pivot| pivot.distance(Vec2::splat(0.5)));
        let radius = match &self.form {
            Form::Point | Form::Line(_) => 0.0,
            Form::Mesh(model) => model.0.radius,
            // A mitre can be twice as wide as its band.
            Form::Ribbon | Form::Strips | Form::Trail => 1.0 + 2.0 * off_center,
            _ => std::f32::consts::FRAC_1_SQRT_2 + off_center,
        };
        radius * self.size * size + self.stretch() * speed
    }

    pub fn texel_encoding(&self) -> TexelEncoding {
        let (encoded, premultiplied) = match self.blend {
            Blend::Encoded { premultiply_texel, .. } => (true, premultiply_texel),
            Blend::Premultiplied | Blend::Opaque | Blend::Custom(_) => (false, false),
            _ => (false, true),
        };
        TexelEncoding { encoded, premultiplied, is_data: false }
    }

    pub fn stretch(&self) -> f32 {
        if let Form::Line(seconds) | Form::Stretched(seconds) = self.form { seconds } else { 0.0 }
    }

    pub fn axis(&self) -> Vec3 {
        match self.form {
            Form::Axial(axis) | Form::FacingEye(axis) | Form::Planar(axis) | Form::Oriented(axis) => axis,
            _ => Vec3::Y,
        }
    }

    pub fn threshold(&self) -> f32 {
        if let Blend::Cutout(threshold) = self.blend { threshold } else { 0.0 }
    }
}
