//! Loading the grids that the pieces of an effect name.

use crate::Error;
use crate::file::error::{FileError, Result};
use crate::file::limits::GRID_BYTES;
use crate::file::text::encoding::decode;
use crate::file::texture::names::Asset;
use crate::file::texture::source::AssetSource;
use crate::grid::Grid;
use crate::piece::Kind;
use crate::piece::reading::NamedGrid;
use glam::Vec3;

/// The file of a grid, which an export copies.
#[derive(Clone)]
pub(in crate::file) struct GridFile {
    pub name: String,
    pub bytes: Vec<u8>,
    pub has_vectors: bool,
}

impl GridFile {
    /// Otherwise it is taken for a `.fga` file, which is text.
    pub fn is_vf(&self) -> bool {
        self.bytes.starts_with(b"VF")
    }
}

/// The two lists are in the same order.
#[derive(Default)]
pub(super) struct Grids {
    pub files: Vec<GridFile>,
    pub loaded: Vec<NamedGrid>,
}

impl Grids {
    /// Loads a grid of these `values`, unless that has been done. Returns its normalised name.
    pub fn load(&mut self, name: &str, values: &Kind, source: &mut dyn AssetSource) -> Result<String> {
        let name = Asset::Grid.normalise(name)?;
        let has_vectors = matches!(values, Kind::Vector);
        if self.files.iter().any(|file| file.name == name && file.has_vectors == has_vectors) {
            return Ok(name);
        }
        let file = GridFile { bytes: source.require(Asset::Grid, &name)?, name: name.clone(), has_vectors };
        GRID_BYTES.check(self.files.iter().chain([&file]).map(|file| file.bytes.len()).sum())?;
        let refused = |error: Error| match error {
            Error::TooLarge { .. } => FileError::from(error).after(format_args!("in {name:?}, ")),
            _ => Asset::Grid.refusal(&name, format_args!("is refused: {error}")),
        };
        let grid: Box<dyn std::any::Any + Send + Sync> = match (file.is_vf(), has_vectors) {
            (true, true) => Box::new(Grid::<Vec3>::from_vf(&file.bytes).map_err(refused)?),
            (_, false) => Box::new(Grid::<f32>::from_vf(&file.bytes).map_err(refused)?),
            (false, true) => {
                let not_text = |_| Asset::Grid.refusal(&name, "is neither a .vf file nor text in UTF-8 or UTF-16");
                Box::new(Grid::from_fga(&decode(&file.bytes).map_err(not_text)?).map_err(refused)?)
            }
        };
        self.loaded.push((name.clone(), grid));
        self.files.push(file);
        Ok(name)
    }
}
