//! Limits on the time and memory that a file can use. `docs/file-format.md` lists them.

use super::error::{FileError, FileErrorKind::TooLarge, Result};

#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub what: &'static str,
    pub max: usize,
}

pub(super) const FILE_BYTES: Limit = Limit { what: "bytes in a file", max: 16 << 20 };
/// Lower than `FILE_BYTES`, because an empty system takes three bytes in a file but hundreds in memory.
pub(super) const DOCUMENT_BYTES: Limit = Limit { what: "bytes in a JSON or RON effect", max: 1 << 20 };
pub(super) const NESTING: Limit = Limit { what: "levels of nesting", max: 32 };
pub(super) const SYSTEMS: Limit = Limit { what: "systems", max: 64 };
pub(super) const ENTRIES: Limit = Limit { what: "entries in a list", max: 64 };
pub(super) const CAPACITY: Limit = Limit { what: "particles of capacity in an effect", max: 1 << 22 };
/// Shared equally by the systems that have trails. Past it, trails are dropped and counted.
pub(super) const TRAILS: usize = 1 << 17;
pub(super) const SETTINGS: Limit = Limit { what: "keys or XML tags", max: 1024 };
pub(super) const SCENE_KEYS: Limit = Limit { what: "keys and sections in a scene", max: 1 << 18 };
pub(super) const TREE_DEPTH: Limit = Limit { what: "parents of a node", max: 256 };
pub(super) const RESOURCE_BYTES: Limit = Limit { what: "bytes in the resource files of a scene", max: 16 << 20 };
pub(super) const FRAMES: Limit = Limit { what: "images or frames in an emitter", max: 256 };
pub(super) const INFLATED_BYTES: Limit = Limit { what: "bytes once inflated", max: 64 << 20 };
pub(super) const IMAGE_SIDE: Limit = Limit { what: "pixels on a side of an image", max: 4096 };
pub(super) const GRID_BYTES: Limit = Limit { what: "bytes in the grids of an effect", max: 128 << 20 };
pub(super) const PIXELS: Limit = Limit { what: "pixels in the textures of an effect", max: 1 << 25 };

impl Limit {
    pub fn check(self, count: usize) -> Result<()> {
        if count <= self.max {
            return Ok(());
        }
        Err(FileError::new(TooLarge, format!("{count} is past the limit of {} {}", self.max, self.what)))
    }

    /// The error to use when the full count is not known.
    pub fn exceeded(self) -> FileError {
        FileError::new(TooLarge, format!("it is past the limit of {} {}", self.max, self.what))
    }

    /// Reads to the end, or to one byte past the limit.
    pub fn read(self, from: impl std::io::Read, failed: impl FnOnce(std::io::Error) -> FileError) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        std::io::Read::read_to_end(&mut from.take(self.max as u64 + 1), &mut bytes).map_err(failed)?;
        if bytes.len() > self.max { Err(self.exceeded()) } else { Ok(bytes) }
    }
}
