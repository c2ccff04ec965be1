//! The limits that bound the time and memory which any file can take. `docs/file-format.md` lists them.

use super::error::{FileError, FileErrorKind::TooLarge, Result};

#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub what: &'static str,
    pub most: usize,
}

pub(super) const FILE_BYTES: Limit = Limit { what: "bytes in a file", most: 16 << 20 };
/// Lower, since an empty system takes three bytes to write and hundreds to hold.
pub(super) const DOCUMENT_BYTES: Limit = Limit { what: "bytes in a JSON or RON effect", most: 1 << 20 };
pub(super) const NESTING: Limit = Limit { what: "levels of nesting", most: 32 };
pub(super) const SYSTEMS: Limit = Limit { what: "systems", most: 64 };
pub(super) const ENTRIES: Limit = Limit { what: "entries in a list", most: 64 };
pub(super) const CAPACITY: Limit = Limit { what: "particles of capacity in an effect", most: 1 << 22 };
pub(super) const SETTINGS: Limit = Limit { what: "keys or XML tags", most: 1024 };
pub(super) const INFLATED_BYTES: Limit = Limit { what: "bytes once inflated", most: 64 << 20 };
pub(super) const IMAGE_SIDE: Limit = Limit { what: "pixels on a side of an image", most: 4096 };
pub(super) const PIXELS: Limit = Limit { what: "pixels in the textures of an effect", most: 1 << 25 };

impl Limit {
    pub fn check(self, count: usize) -> Result<()> {
        if count <= self.most {
            return Ok(());
        }
        Err(FileError::new(TooLarge, format!("{count} is past the limit of {} {}", self.most, self.what)))
    }

    /// The refusal of something that was not counted to its end.
    pub fn exceeded(self) -> FileError {
        FileError::new(TooLarge, format!("it is past the limit of {} {}", self.most, self.what))
    }

    /// Reads to the end, or to one byte past the limit.
    pub fn read(self, from: impl std::io::Read, failed: impl FnOnce(std::io::Error) -> FileError) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        std::io::Read::read_to_end(&mut from.take(self.most as u64 + 1), &mut bytes).map_err(failed)?;
        if bytes.len() > self.most { Err(self.exceeded()) } else { Ok(bytes) }
    }
}
