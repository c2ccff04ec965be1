//! The options of a material that place its quads, and those for pixel art.

use super::Atlas;
use super::material::Material;
use super::style::Form;
use crate::Has;
use crate::parts::{Axis, Frame, Pos};
use glam::{Vec2, Vec3};
use std::sync::Arc;

impl<P: Has<Pos>> Material<P> {
    /// Turns each quad to the eye itself, with its top towards `up`. It does not move when the camera turns or rolls.
    pub fn facing_eye(self, up: impl Into<Vec3>) -> Self {
        self.with(|style| style.form = Form::FacingEye(up.into()))
    }

    /// Puts this point of each quad at its particle, so that it turns and grows about that point.
    ///
    /// (0, 0) is the top left corner, and the default is (0.5, 0.5). A band uses only the y.
    pub fn pivot(self, pivot: impl Into<Vec2>) -> Self {
        self.with_options(|options| options.pivot = Some(pivot.into()))
    }

    /// Takes a direction from each particle's [`Axis`]. That counts as one of the four parts that a shader can read.
    ///
    /// | Form | What lies along the axis |
    /// |---|---|
    /// | [stretched](Self::stretched) | its heading, which [`AxisAlongVelocity`](crate::affect::AxisAlongVelocity) keeps at rest |
    /// | [axial](Self::axial), [facing the eye](Self::facing_eye) | its top, so that `Rotation` is not used |
    /// | a ribbon, strips or a trail | its width, with the top of the texture at the tip |
    /// | a [beam](Self::beam) | its start |
    pub fn along_axis(self) -> Self
    where
        P: Has<Axis>,
    {
        self.with_options(|options| options.is_along_axis = true)
    }

    /// Counts sizes in pixels, so that particles look as large at any distance. They are then never culled.
    pub fn in_pixels(self) -> Self {
        self.with_options(|options| options.is_in_pixels = true)
    }

    /// Shows texels as sharp squares, with no filtering and no mipmaps.
    pub fn nearest(self) -> Self {
        self.with_options(|options| options.is_nearest = true)
    }

    /// Rounds the place and the sides of each quad to a grid on the screen, whose squares are `pixels` wide.
    ///
    /// A quad keeps at least one square, and is not widened to two pixels.
    pub fn snap(self, pixels: u32) -> Self {
        self.with_options(|options| options.snap = Some(pixels))
    }

    /// Lets quads and bands be thinner than two pixels. They may then flicker as they move.
    pub fn exact_size(self) -> Self {
        self.with_options(|options| options.has_exact_size = true)
    }

    /// Cuts the texture into up to 256 cells of any sizes, in place of a flipbook. `Frame` selects one.
    ///
    /// Each is `[left, top, width, height]` in texels. A particle's size is the longest side of any cell, and each quad
    /// takes the shape of its own cell. So all texels are drawn equally large.
    pub fn cells(self, cells: impl IntoIterator<Item = [u32; 4]>) -> Self
    where
        P: Has<Frame>,
    {
        self.with_options(|options| options.atlas = Some(Arc::new(Atlas::new(cells.into_iter()))))
    }
}
