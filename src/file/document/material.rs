//! How particles look.

use super::values::{Color, ColorSpace, Vector, is_default, whole, whole_or_none, yes};
use crate::{Error, check};
use glam::Vec4;

described! {
    #[derive(Default)]
    #[serde(default)]
    pub struct Material {
        pub blend: Blend,
        #[serde(skip_serializing_if = "is_default")]
        pub form: Form,
        /// A PNG, JPEG, WebP or TIFF image with straight alpha, by its path from this file. The default is a soft dot.
        #[serde(skip_serializing_if = "is_default")]
        pub texture: Option<String>,
        /// The part of the texture that is used: `[left, top, right, bottom]`, from 0 to 1.
        #[serde(skip_serializing_if = "is_default")]
        pub region: Option<[f32; 4]>,
        /// Cuts the texture into cells, which a particle's frame counts row by row.
        #[serde(skip_serializing_if = "is_default")]
        pub sheet: Option<Sheet>,
        /// Multiplies every particle's colour.
        #[serde(skip_serializing_if = "is_default")]
        pub tint: Option<Color>,
        /// Multiplies every particle's size.
        #[serde(skip_serializing_if = "is_default")]
        pub size: Option<f32>,
        /// Particles fade out within this distance in front of the scene.
        #[serde(skip_serializing_if = "is_default")]
        pub soft: f32,
        /// The order of drawing. By default the blend mode chooses.
        #[serde(skip_serializing_if = "is_default")]
        pub order: Option<Order>,
    }

    /// How a particle's colour is combined with what is behind it.
    #[derive(Copy, Default)]
    pub enum Blend {
        #[default]
        Alpha,
        Additive,
        Premultiplied,
        Multiply,
        /// Opaque where alpha is at least this value, and not drawn elsewhere.
        Cutout(f32),
        Opaque,
        /// Blends sRGB numbers as they are, with OpenGL's factors, as most 2D engines do. The system's colours are
        /// then sRGB numbers too.
        Encoded {
            source: Factor,
            destination: Factor,
            /// Whether the texture's colour is multiplied by its alpha first.
            #[serde(default = "yes")] premultiply_texture: bool,
            /// Whether the particle's colour is multiplied by its alpha first.
            #[serde(default)] premultiply_color: bool,
        },
    }

    #[derive(Copy)]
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

    /// What is drawn for each particle.
    #[derive(Copy, Default)]
    pub enum Form {
        /// A quad that faces the camera.
        #[default]
        Billboard,
        /// A quad stretched backwards along the velocity by this many seconds of travel.
        Stretched(f32),
        /// A quad that turns about this axis to face the camera.
        Axial(Vector),
        /// A quad that lies in the plane with this normal.
        Planar(Vector),
        /// One pixel.
        Point,
        /// A line one pixel wide, which extends backwards by this many seconds of travel.
        Line(f32),
        /// A band through each emitter's particles.
        Ribbon,
    }

    #[derive(Copy)]
    pub struct Sheet {
        #[serde(deserialize_with = "whole")]
        pub columns: u32,
        #[serde(deserialize_with = "whole")]
        pub rows: u32,
        /// How many of the cells are used. The default is all of them.
        #[cfg_attr(feature = "cli", schemars(range(min = 1)))]
        #[serde(default, skip_serializing_if = "is_default", deserialize_with = "whole_or_none")]
        pub frames: Option<u32>,
        /// Whether each cell fades into the next.
        #[serde(default)]
        pub smooth: bool,
    }

    #[derive(Copy)]
    pub enum Order {
        Unsorted,
        Depth,
        OldestFirst,
        NewestFirst,
    }

    pub struct Trail {
        /// How much of each particle's path is shown.
        pub seconds: f32,
        /// Its form is ignored.
        #[serde(default)]
        pub material: Material,
    }
}

impl Material {
    pub fn color_space(&self) -> ColorSpace {
        if matches!(self.blend, Blend::Encoded { .. }) { ColorSpace::Encoded } else { ColorSpace::Linear }
    }

    pub fn tint(&self) -> Vec4 {
        self.tint.map_or(Vec4::ONE, |tint| self.color_space().read(tint))
    }

    /// Refuses what the renderer would refuse to draw. It runs at load time, even in a build with no renderer.
    pub fn check(&self) -> Result<(), Error> {
        if let Blend::Cutout(threshold) = self.blend {
            check::fraction("the cutout's threshold", threshold)?;
        }
        match self.form {
            Form::Stretched(seconds) | Form::Line(seconds) => check::non_negative("the seconds of travel", seconds)?,
            Form::Axial(direction) | Form::Planar(direction) => check::direction("the form's axis", direction.get())?,
            Form::Billboard | Form::Point | Form::Ribbon => {}
        }
        if let Some(Sheet { columns, rows, frames, .. }) = self.sheet {
            check::positive("the number of cells in the sheet", columns.min(rows) as f32)?;
            check::at_most(
                "the number of cells in the sheet",
                (columns as usize).saturating_mul(rows as usize),
                1 << 16,
            )?;
            if let Some(frames) = frames {
                let fits = (1..=columns * rows).contains(&frames);
                check::that(fits, "the number of frames", frames as f32, "from 1 to the number of cells")?;
            }
        }
        self.region.iter().flatten().try_for_each(|&edge| check::fraction("an edge of the region", edge))?;
        self.tint()
            .to_array()
            .into_iter()
            .try_for_each(|channel| check::non_negative("a channel of the tint", channel))?;
        check::non_negative("the material's size", self.size.unwrap_or(1.0))?;
        check::non_negative("the soft distance", self.soft)
    }
}
