//! The decoded images of an effect, which a later version of it can share.

use crate::file::error::Result;
use crate::file::texture::picture::Picture;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// By the names that the effect has for them.
#[derive(Clone, Default)]
pub(in crate::file) struct Pictures {
    pub decoded: BTreeMap<String, Arc<Picture>>,
    #[cfg(feature = "render")]
    pub textures: crate::file::build::material_options::Textures,
}

impl Pictures {
    /// Adds the image of a file, which is decoded unless `earlier` has the same file under the same name.
    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>, earlier: &Self) -> Result<()> {
        let Some(same) = earlier.decoded.get(name).filter(|picture| picture.file.as_ref() == Some(&bytes)) else {
            return self.add(name, Picture::from_file(bytes)?);
        };
        self.decoded.insert(name.into(), same.clone());
        #[cfg(feature = "render")]
        self.textures.insert(name.into(), earlier.textures[name].clone());
        Ok(())
    }

    pub fn add(&mut self, name: &str, picture: Picture) -> Result<()> {
        #[cfg(feature = "render")]
        {
            let texture =
                crate::render::Texture::from_rgba(picture.pixels.width(), picture.pixels.height(), &picture.pixels);
            self.textures.insert(name.into(), texture.map_err(crate::file::error::FileError::texture)?);
        }
        self.decoded.insert(name.into(), picture.into());
        Ok(())
    }
}

impl fmt::Debug for Pictures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.decoded.keys()).finish()
    }
}
