//! The settings that most materials leave alone. A material without any has no memory for them, and uploads none.

use super::Atlas;
use super::erosion::Erosion;
use super::lighting::Lighting;
use super::texture::Texture;
use crate::affect::Curve;
use crate::{Error, check};
use glam::{Vec2, Vec4};
use std::sync::Arc;

/// The most pieces that a smooth band cuts each segment into.
const MAX_SUBDIVISIONS: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub lighting: Option<Lighting>,
    pub emission: Option<Curve<Vec4>>,
    pub emission_map: Option<Texture>,
    pub is_fogged: bool,
    /// The distances at which it is invisible, and whole.
    pub near_fade: Option<Vec2>,
    pub erosion: Option<Erosion>,
    /// These two are a map and its strength.
    pub motion_vectors: Option<(Texture, Vec2)>,
    pub distortion: Option<(Texture, f32)>,
    pub pivot: Option<Vec2>,
    pub is_along_axis: bool,
    pub tiling: Option<Tiling>,
    pub scroll: Vec2,
    pub subdivisions: Option<u32>,
    pub is_in_pixels: bool,
    pub is_nearest: bool,
    /// The side of the grid that quads snap to, in pixels.
    pub snap: Option<u32>,
    pub has_exact_size: bool,
    pub atlas: Option<Arc<Atlas>>,
    pub sort_group: Option<u32>,
}

/// How a texture lies along a band. Without one, it is stretched over the points or the seconds of the band.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tiling {
    FitLength,
    /// These two hold the length of a tile.
    FromHead(f32),
    OnPath(f32),
}

impl Options {
    pub const NONE: Self = Self {
        lighting: None,
        emission: None,
        emission_map: None,
        is_fogged: false,
        near_fade: None,
        erosion: None,
        motion_vectors: None,
        distortion: None,
        pivot: None,
        is_along_axis: false,
        tiling: None,
        scroll: Vec2::ZERO,
        subdivisions: None,
        is_in_pixels: false,
        is_nearest: false,
        snap: None,
        has_exact_size: false,
        atlas: None,
        sort_group: None,
    };

    /// Checks the numbers. `maps.rs` checks the textures.
    pub fn check(&self) -> Result<(), Error> {
        self.lighting.iter().try_for_each(Lighting::check)?;
        self.erosion.iter().try_for_each(Erosion::check)?;
        self.emission.iter().try_for_each(|gradient| gradient.check("a material's emission"))?;
        self.near_fade.iter().try_for_each(|fade| check::range("a material's near fade", &(fade.x..fade.y)))?;
        self.motion_vectors.iter().try_for_each(|it| check::finite("the strength of motion vectors", it.1))?;
        self.distortion.iter().try_for_each(|it| check::finite("the strength of a distortion", it.1))?;
        self.pivot.iter().try_for_each(|&pivot| check::finite("a material's pivot", pivot))?;
        self.tile_length().map_or(Ok(()), |length| check::positive("the length of a material's tile", length))?;
        check::finite("a material's scroll", self.scroll)?;
        self.snap.map_or(Ok(()), |pixels| check::positive("the side of a material's pixel grid", pixels as f32))?;
        let subdivisions = self.subdivisions.unwrap_or(1);
        check::positive("a smooth band's number of subdivisions", subdivisions as f32)?;
        check::at_most("a smooth band's number of subdivisions", subdivisions as usize, MAX_SUBDIVISIONS)
    }

    pub fn tile_length(&self) -> Option<f32> {
        if let Some(Tiling::FromHead(length) | Tiling::OnPath(length)) = self.tiling { Some(length) } else { None }
    }
}
