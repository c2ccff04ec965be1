//! Which options of a style take effect, given its form and its blend mode.

use super::options::Tiling;
use super::order::Order;
use super::part_columns::PartColumns;
use super::style::{Form, Style};
use crate::render::instances::format::Format;
use crate::{Error, check};
use std::ops::Range;

impl Style {
    /// Whether its shaders read any of the uniforms that most materials leave out.
    pub fn has_extras(&self) -> bool {
        self.options.is_some() || matches!(self.form, Form::Beam(_))
    }

    /// Call this after any change.
    pub fn list_shader_parts(&mut self) {
        let axis = self.columns.axis.filter(|_| self.is_along_axis()).map(|first| first..first + 3);
        let travel = self.columns.travel.filter(|_| self.is_tiled_on_path()).map(|first| first..first + 1);
        self.shader_parts = self.read_parts.iter().cloned().chain(axis).chain(travel).collect();
    }

    /// The part of [`check`](Self::check) that depends on its textures, or on several settings together.
    pub fn check_options(&self) -> Result<(), Error> {
        let parts = self.shader_parts.len() + usize::from(self.is_measured());
        check::at_most("the number of parts that a shader reads", parts, Format::MAX_PARTS)?;
        if let Form::Beam(beam) = &self.form {
            beam.check()?;
        }
        let Some(options) = &self.options else { return Ok(()) };
        options.check()?;
        if self.sort_group().is_some() && self.order != Order::Depth {
            return Err(Error::Unsupported { name: "a sort group", needs: "the order `Depth`" });
        }
        self.check_maps()
    }

    /// The attributes that hold its `Axis` and its `Travel`.
    pub fn own_part_attributes(&self) -> Range<usize> {
        let format = self.format();
        format.first_part_index() + self.read_parts.len()..format.attribute_count()
    }

    /// The slices of a sort group are counted in particles, so none may be left out.
    pub fn culls_each(&self) -> bool {
        self.cull_each && self.sort_group().is_none()
    }

    pub fn sort_group(&self) -> Option<u32> {
        self.options().sort_group.filter(|_| !self.is_band() && !self.blend.is_solid() && !self.distorts())
    }

    pub fn distorts(&self) -> bool {
        self.options().distortion.is_some()
    }

    /// Whether its particles can be drawn far from their positions, so that nothing can be culled.
    pub fn is_unbounded(&self) -> bool {
        matches!(self.form, Form::Beam(_)) || self.options().is_in_pixels
    }

    pub fn is_along_axis(&self) -> bool {
        let has_axis = matches!(self.form, Form::Stretched(_) | Form::Axial(_) | Form::FacingEye(_));
        self.options().is_along_axis && (has_axis || self.is_band_or_beam())
    }

    pub fn tiling(&self) -> Option<Tiling> {
        self.options().tiling.filter(|_| self.is_band_or_beam())
    }

    pub fn is_tiled_on_path(&self) -> bool {
        matches!(self.tiling(), Some(Tiling::OnPath(_))) && self.is_band()
    }

    /// Whether each point of its bands needs its distance from the head.
    pub fn is_measured(&self) -> bool {
        matches!(self.tiling(), Some(Tiling::FitLength | Tiling::FromHead(_))) && self.is_band()
    }

    /// Whether its textures repeat along u and along v.
    pub fn repeats(&self) -> [bool; 2] {
        let is_tiled = self.tiling().is_some_and(|tiling| tiling != Tiling::FitLength);
        [is_tiled || self.options().scroll.x != 0.0, self.options().scroll.y != 0.0]
    }

    /// The columns that the points of its bands are sorted by. Strips go by `Id` alone, whatever their ages.
    pub fn band_columns(&self) -> PartColumns {
        match self.form {
            Form::Strips => PartColumns { age: None, ..self.columns },
            _ => PartColumns { strip: None, ..self.columns },
        }
    }

    /// How many straight pieces one instance of a band or a beam has.
    pub fn segments(&self) -> u32 {
        match &self.form {
            Form::Beam(beam) => beam.segments,
            _ => self.options().subdivisions.filter(|_| self.is_band()).unwrap_or(1),
        }
    }
}
