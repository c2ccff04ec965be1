//! The options of a material for bands and beams.

use super::material::Material;
use super::options::Tiling;
use super::style::Form;
use crate::Has;
use crate::parts::{BeamEnd, Id, Life, Pos, Strip, Travel};
use crate::render::Beam;
use std::sync::Arc;

impl<P: Has<Pos>> Material<P> {
    /// Joins the particles that have the same [`Strip`] into a band, in the order in which they were pushed or born.
    ///
    /// A texture's left edge is at the newest. With the `Owner` part, each emitter has strips of its own.
    pub fn strips(self) -> Self
    where
        P: Has<Id> + Has<Strip>,
    {
        self.with(|style| style.form = Form::Strips)
    }

    /// Draws each particle as a [`Beam`]. Beams are never culled.
    pub fn beam(self, beam: Beam) -> Self
    where
        P: Has<BeamEnd> + Has<Life> + Has<Id>,
    {
        self.with(|style| style.form = Form::Beam(Arc::new(beam)))
    }

    /// Curves a band through its points, with from 1 to 64 `subdivisions` between each two.
    ///
    /// Points that are evenly spaced on a circle give an arc of that circle.
    pub fn smooth(self, subdivisions: u32) -> Self {
        self.with_options(|options| options.subdivisions = Some(subdivisions))
    }

    /// Stretches the texture evenly over the length of a band, however its points are spaced.
    ///
    /// A band that has gaps shows all of it between each two. It leaves a shader three parts to read.
    pub fn fit_length(self) -> Self {
        self.with_options(|options| options.tiling = Some(Tiling::FitLength))
    }

    /// Repeats the texture every `length` along a band or a beam, from its head. It leaves a shader three parts to read.
    pub fn tiled(self, length: f32) -> Self {
        self.with_options(|options| options.tiling = Some(Tiling::FromHead(length)))
    }

    /// Repeats the texture every `length` of [`Travel`], so that it stays where it was laid, as a tyre's track does.
    ///
    /// A trail's particles need an [`Odometer`](crate::affect::Odometer). It leaves a shader three parts to read.
    pub fn tiled_on_path(self, length: f32) -> Self
    where
        P: Has<Travel>,
    {
        self.with_options(|options| options.tiling = Some(Tiling::OnPath(length)))
    }
}
