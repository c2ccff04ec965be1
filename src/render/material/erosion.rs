//! Dissolving a particle through a mask.

use super::texture::Texture;
use crate::{Error, check};
use glam::Vec4;

/// Makes a particle break up as its alpha falls, instead of fading. Give it to [`erosion`](super::material::Material::erosion).
///
/// At an alpha of 1 all of it shows, and at 0 none. The darkest parts of the mask go first.
///
/// ```
/// use motes::prelude::*;
/// use motes::render::Erosion;
///
/// let rings = Texture::from_fn(32, 32, |uv| Vec4::splat(uv.distance(Vec2::splat(0.5)) * 4.0 % 1.0))?;
/// let ash = Material::<Parts![Pos, Color]>::alpha().erosion(Erosion::new(&rings).edge(0.1, [8.0, 2.0, 0.2, 1.0]));
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Erosion {
    pub(crate) mask: Option<Texture>,
    pub(crate) softness: f32,
    pub(crate) edge_width: f32,
    pub(crate) edge_color: Vec4,
}

impl Erosion {
    /// By the red channel of `mask`, which is read as data. It covers the whole quad, whatever cell that shows.
    pub fn new(mask: &Texture) -> Self {
        Self { mask: Some(mask.clone()), ..Self::by_alpha() }
    }

    /// By the alpha of the material's own texture, so that its thin parts go first.
    pub fn by_alpha() -> Self {
        Self { mask: None, softness: 0.1, edge_width: 0.0, edge_color: Vec4::ZERO }
    }

    /// Sets the range of the mask's values over which it fades, from 0 to 1. The default is 0.1.
    pub fn softness(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    /// Adds `color` times its alpha where the mask is about to go. The glow falls to nothing over `width` of its values.
    pub fn edge(self, width: f32, color: impl Into<Vec4>) -> Self {
        Self { edge_width: width, edge_color: color.into(), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check::fraction("an erosion's softness", self.softness)?;
        check::fraction("the width of an erosion's edge", self.edge_width)?;
        check::finite("the colour of an erosion's edge", self.edge_color)
    }
}
