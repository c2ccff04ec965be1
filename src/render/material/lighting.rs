//! How a flat particle takes light.

use super::texture::Texture;
use crate::{Error, check};

/// How the view's [`Light`](crate::render::Light) falls on a quad or a band. Give it to [`lighting`](super::material::Material::lighting).
///
/// Its maps hold data, so their bytes are not decoded as sRGB. They have the cells of the material's texture, and they
/// turn and flip with the particle.
///
/// ```
/// use motes::prelude::*;
/// use motes::render::Lighting;
///
/// let smoke = Material::<Parts![Pos]>::alpha().lighting(Lighting::rounded(1.0).wrap(0.8));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Lighting {
    pub(crate) source: Source,
    pub(crate) wrap: f32,
    pub(crate) flips_green: bool,
    pub(crate) channels: [SixWayChannel; 8],
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Rounded(f32),
    NormalMap(Texture),
    SixWay([Texture; 2]),
}

/// What one channel of a six-way map holds. A direction is where the light comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SixWayChannel {
    /// From the right of the picture.
    Right,
    /// From its top.
    Top,
    /// From behind it.
    Back,
    /// Multiplies alpha. Without this channel it is 1.
    Opacity,
    /// From its left.
    Left,
    /// From its bottom.
    Bottom,
    /// From the viewer's side.
    Front,
    /// The mask of the material's [emission](super::material::Material::emission). Without this channel it is 1.
    Emission,
    /// Nothing.
    Unused,
}

/// Also the order in which lighting.wgsl takes them.
const USUAL_CHANNELS: [SixWayChannel; 8] = {
    use SixWayChannel::*;
    [Right, Top, Back, Opacity, Left, Bottom, Front, Emission]
};

impl Lighting {
    /// Bends the normals outwards, from a flat card at 0 to a ball at 1. A band becomes a tube.
    pub fn rounded(roundness: f32) -> Self {
        Self::new(Source::Rounded(roundness))
    }

    /// Takes normals from a map, whose red points right, green up, and blue at the viewer.
    pub fn normal_map(map: &Texture) -> Self {
        Self::new(Source::NormalMap(map.clone()))
    }

    /// Blends six pictures of the particle, each lit from one side. The two maps must have one size.
    ///
    /// The first holds right, top, back and opacity. The second holds left, bottom, front and emission.
    pub fn six_way(first: &Texture, second: &Texture) -> Self {
        Self::new(Source::SixWay([first.clone(), second.clone()]))
    }

    fn new(source: Source) -> Self {
        Self { source, wrap: 0.5, flips_green: false, channels: USUAL_CHANNELS }
    }

    /// Lets light reach round to the far side, from 0 to 1. The default is 0.5. Six-way maps ignore it.
    ///
    /// A light then counts `max(0, (cos + wrap) / (1 + wrap))` times.
    pub fn wrap(self, wrap: f32) -> Self {
        Self { wrap, ..self }
    }

    /// Reads a normal map whose green points down.
    pub fn flip_green(self) -> Self {
        Self { flips_green: true, ..self }
    }

    /// Says what the red, green, blue and alpha of the first six-way map hold, and then those of the second.
    ///
    /// Each of the six directions must be there once.
    pub fn channels(self, channels: [SixWayChannel; 8]) -> Self {
        Self { channels, ..self }
    }

    /// For each of the usual channels, where it is in the maps, or 8.
    pub(crate) fn channel_indices(&self) -> [u32; 8] {
        USUAL_CHANNELS.map(|usual| self.channels.iter().position(|&channel| channel == usual).unwrap_or(8) as u32)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check::fraction("the wrap of a material's lighting", self.wrap)?;
        if let Source::Rounded(roundness) = self.source {
            check::fraction("a material's roundness", roundness)?;
        }
        let is_right = |usual: &SixWayChannel| match self.channels.iter().filter(|&channel| channel == usual).count() {
            0 => matches!(usual, SixWayChannel::Opacity | SixWayChannel::Emission),
            count => count == 1,
        };
        if USUAL_CHANNELS.iter().all(is_right) {
            return Ok(());
        }
        Err(Error::Unsupported { name: "six-way lighting", needs: "one channel for each direction, and none twice" })
    }
}
