//! The textures of a material, by what each is for.

use super::lighting::Source;
use super::style::{Form, Style};
use super::texture::{TexelEncoding, Texels, Texture};
use crate::Error;
use crate::render::Blend;
use glam::{UVec2, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Map {
    Sprite,
    Normal,
    FirstSixWay,
    SecondSixWay,
    Emission,
    Erosion,
    Motion,
    Distortion,
}

impl Map {
    pub const COUNT: usize = 8;
    pub const ALL: [Self; Self::COUNT] = {
        use Map::*;
        [Sprite, Normal, FirstSixWay, SecondSixWay, Emission, Erosion, Motion, Distortion]
    };

    /// Its name in the shaders, and that in errors.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Sprite => ("sprite", "a material's texture"),
            Self::Normal => ("normal_map", "a material's normal map"),
            Self::FirstSixWay => ("first_six_way", "a material's first six-way map"),
            Self::SecondSixWay => ("second_six_way", "a material's second six-way map"),
            Self::Emission => ("emission_map", "a material's emission map"),
            Self::Erosion => ("erosion_mask", "a material's erosion mask"),
            Self::Motion => ("motion_map", "a material's map of motion vectors"),
            Self::Distortion => ("distortion_map", "a material's distortion map"),
        }
    }

    /// Whether it is cut into the material's cells.
    pub fn has_cells(self) -> bool {
        self != Self::Erosion
    }

    pub fn encoding(self, style: &Style) -> TexelEncoding {
        match self {
            Self::Sprite => style.texel_encoding(),
            Self::Emission => TexelEncoding { premultiplied: false, ..style.texel_encoding() },
            _ => TexelEncoding::DATA,
        }
    }
}

impl Style {
    pub fn map(&self, map: Map) -> Option<&Texture> {
        if map == Map::Sprite {
            return self.texture.as_ref();
        }
        let options = self.options.as_deref()?;
        match (map, options.lighting.as_ref().map(|lighting| &lighting.source)) {
            (Map::Normal, Some(Source::NormalMap(normals))) => Some(normals),
            (Map::FirstSixWay, Some(Source::SixWay([first, _]))) => Some(first),
            (Map::SecondSixWay, Some(Source::SixWay([_, second]))) => Some(second),
            (Map::Emission, _) => options.emission_map.as_ref(),
            (Map::Erosion, _) => options.erosion.as_ref()?.mask.as_ref(),
            (Map::Motion, _) => options.motion_vectors.as_ref().map(|(vectors, _)| vectors),
            (Map::Distortion, _) => options.distortion.as_ref().map(|(offsets, _)| offsets),
            _ => None,
        }
    }

    /// Those that it has.
    pub fn maps(&self) -> impl Iterator<Item = (Map, &Texture)> {
        let possible = if self.options.is_some() { &Map::ALL[..] } else { &[Map::Sprite] };
        possible.iter().filter_map(|&map| Some((map, self.map(map)?)))
    }

    /// Whether its textures are cut up, so that filtering must stay within a cell.
    pub fn has_cells(&self) -> bool {
        let has_region = self.region != (Vec2::ZERO, Vec2::ONE);
        // A borrowed texture is sampled as it is, unless its region has to repeat.
        let is_ours = self.repeats() != [false; 2] || self.maps().any(|(_, texture)| !texture.is_borrowed());
        self.grid != UVec2::ONE || self.options().atlas.is_some() || (has_region && is_ours)
    }

    pub(super) fn check_maps(&self) -> Result<(), Error> {
        if let Some(atlas) = &self.options().atlas {
            atlas.check(self.texture.as_ref())?;
            if self.grid != UVec2::ONE || self.region != (Vec2::ZERO, Vec2::ONE) {
                return Err(Error::Unsupported {
                    name: "a list of cells",
                    needs: "a material with no flipbook or region",
                });
            }
        }
        if self.distorts() && self.blend != Blend::Alpha {
            return Err(Error::Unsupported { name: "distortion", needs: "the blend mode `Alpha`" });
        }
        if matches!(self.form, Form::Mesh(_)) && self.map(Map::Normal).or(self.map(Map::FirstSixWay)).is_some() {
            return Err(Error::Unsupported { name: "lighting by a map", needs: "a quad or a band, not a mesh" });
        }
        self.maps().try_for_each(|(map, texture)| match self.fault_of(map, texture) {
            Some(message) => Err(Error::WrongTexture { name: map.names().1, message }),
            None => Ok(()),
        })
    }

    fn fault_of(&self, map: Map, texture: &Texture) -> Option<String> {
        let size = texture.size();
        let sides = |size: UVec2| format!("{} × {}", size.x, size.y);
        if let Texels::Borrowed(view, _) = &*texture.0
            && map.encoding(self) == TexelEncoding::DATA
            && view.texture().format().remove_srgb_suffix() != view.texture().format()
        {
            return Some(format!("has the format {:?}, but holds data and must be linear", view.texture().format()));
        }
        if let Some(first) = self.map(Map::FirstSixWay).filter(|first| map == Map::SecondSixWay && first.size() != size)
        {
            return Some(format!("is {}, but must be {} as the first is", sides(size), sides(first.size())));
        }
        // With another shape, it was made for another arrangement of cells.
        let (first, sheet) =
            self.maps().map(|(map, texture)| (map, texture.size())).find(|(map, _)| map.has_cells())?;
        let is_alike = u64::from(size.x) * u64::from(sheet.y) == u64::from(size.y) * u64::from(sheet.x);
        let is_cut = self.grid != UVec2::ONE || self.options().atlas.is_some();
        (is_cut && map.has_cells() && !is_alike).then(|| {
            format!("is {}, but must have the shape of {}, which is {}", sides(size), first.names().1, sides(sheet))
        })
    }
}
