//! Finding the images of an import, and making textures of them.

use super::system::Fields;
use crate::atlas::Atlas;
use crate::file::error::{FileError, Result};
use crate::file::limits::PIXELS;
use crate::file::texture::names::Asset;
use crate::file::texture::picture::Picture;
use crate::file::texture::source::AssetSource;
use crate::piece::Data;
use glam::{UVec2, Vec2};
use image::RgbaImage;
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Image {
    /// A file name with no folder.
    pub name: String,
    pub picture: Picture,
}

impl Image {
    pub fn size(&self) -> UVec2 {
        self.picture.pixels.dimensions().into()
    }
}

pub struct Images<'a> {
    pub source: &'a mut dyn AssetSource,
    /// The caller's image file, for an effect whose own is missing.
    pub fallback: Option<&'a [u8]>,
    /// Those that the document names.
    pub textures: BTreeMap<String, Picture>,
    /// By the path that was looked for, so that each is read once.
    found: BTreeMap<String, Option<Rc<Image>>>,
    /// How many have been decoded or drawn.
    pixels: usize,
}

/// What follows the last folder of a path from any platform.
pub fn file_name(path: &str) -> Option<&str> {
    path.rsplit(['/', '\\', ':']).next().filter(|name| !matches!(*name, "" | "." | ".."))
}

impl<'a> Images<'a> {
    pub fn new(source: &'a mut dyn AssetSource, fallback: Option<&'a [u8]>) -> Self {
        Self { source, fallback, textures: BTreeMap::new(), found: BTreeMap::new(), pixels: 0 }
    }

    /// The file at a path from the effect. One that is outside the folders that may be read counts as missing.
    pub fn read(&mut self, path: &str) -> Result<Option<Vec<u8>>> {
        let Ok(path) = Asset::Texture.normalise(path) else { return Ok(None) };
        match self.source.fetch(Asset::Texture, &path) {
            Err(error) if error == Asset::Texture.outside(&path) => Ok(None),
            found => found,
        }
    }

    /// The image at a path from the effect. A bare file name is also looked for in the asset folder.
    pub fn find(&mut self, path: &str) -> Result<Option<Rc<Image>>> {
        let Some(name) = file_name(path) else { return Ok(None) };
        if !self.found.contains_key(path) {
            let bytes = if name == path { self.source.search(name)? } else { self.read(path)? };
            let picture =
                bytes.map(Picture::from_file).transpose().map_err(|error| error.after(format!("{name}: ")))?;
            let image = picture.map(|picture| self.counted(name, picture)).transpose()?;
            self.found.insert(path.into(), image);
        }
        Ok(self.found[path].clone())
    }

    /// The caller's image, if there is one.
    pub fn fallback(&mut self) -> Result<Option<Rc<Image>>> {
        // No image is found by an empty path, so that key is free.
        if let Some(bytes) = self.fallback.filter(|_| !self.found.contains_key("")) {
            let picture = Picture::decode(bytes).map_err(|error| error.after("the fallback texture: "))?;
            let image = self.counted("texture.png", picture)?;
            self.found.insert(String::new(), Some(image));
        }
        Ok(self.found.get("").cloned().flatten())
    }

    /// The words for an image that [`find`](Self::find) did not find.
    pub fn not_found(&self, path: &str, instead: &str) -> String {
        let hint = self.source.search_hint(file_name(path).unwrap_or(path));
        format!("the texture {path:?} was not found, so {instead}{hint}")
    }

    /// An image that the importer draws. The limit is checked before `draw` is called.
    pub fn draw(&mut self, name: &str, size: UVec2, draw: impl FnOnce() -> RgbaImage) -> Result<Rc<Image>> {
        PIXELS.check(self.pixels.saturating_add((size.x as usize).saturating_mul(size.y as usize)))?;
        self.counted(name, Picture { pixels: draw(), grey_with_alpha: false, file: None })
    }

    fn counted(&mut self, name: &str, picture: Picture) -> Result<Rc<Image>> {
        self.pixels += picture.pixels.len() / 4;
        PIXELS.check(self.pixels)?;
        Ok(Rc::new(Image { name: name.into(), picture }))
    }

    /// Gives a material these frames: one as its texture, or several as the cells of a sheet.
    ///
    /// Returns the texels that a particle covers with a size and a scale of 1.
    pub fn show(&mut self, frames: &[Rc<Image>], material: &mut Fields) -> Result<Vec2> {
        if let [image] = frames {
            material.push(("texture", self.add_texture(image)?));
            return Ok(image.size().as_vec2());
        }
        let mut distinct: Vec<&Rc<Image>> = Vec::new();
        let index_of = |frame| {
            distinct.iter().position(|known| Rc::ptr_eq(known, frame)).unwrap_or_else(|| {
                distinct.push(frame);
                distinct.len() - 1
            })
        };
        let indices = Vec::from_iter(frames.iter().map(index_of));
        let sides = distinct.iter().map(|image| (image.size().x, image.size().y, &image.picture.pixels.as_raw()[..]));
        let Atlas { width, height, rgba, cells, .. } = Atlas::new(&Vec::from_iter(sides)).map_err(FileError::from)?;
        let sheet = || RgbaImage::from_raw(width, height, rgba).expect("it has four bytes a texel");
        let sheet = self.draw("sheet.png", UVec2::new(width, height), sheet)?;
        let cell = |&index: &usize| Data::Tuple(cells[index].map(Data::from).into());
        material.push(("texture", self.add_texture(&sheet)?));
        material.push(("cells", Data::List(indices.iter().map(cell).collect())));
        Ok(Vec2::splat(frames.iter().map(|frame| frame.size().max_element()).max().unwrap_or(1) as f32))
    }

    /// Returns its name in the document. Different images may have had the same file name.
    fn add_texture(&mut self, Image { name, picture }: &Image) -> Result<Data> {
        let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{number}-{name}")));
        let is_free = |name: &String| self.textures.get(name).is_none_or(|known| known.pixels == picture.pixels);
        let name = Asset::Texture.normalise(&names.find(is_free).unwrap_or_default())?;
        self.textures.entry(name.clone()).or_insert_with(|| picture.clone());
        Ok(Data::Text(name))
    }
}
