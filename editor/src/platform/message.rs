//! Questions to the user about files, and their answers. Those come later, so that no dialog stops the editor.

use crate::error::{Error, Result};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

/// The library's largest limit, which is that of grids.
const MAX_FILE_BYTES: u64 = 128 << 20;

/// A file that the user has chosen or dropped. In a browser its path is only its name.
pub struct Picked {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Any effect, with its images.
    Open,
    /// An image or a grid for the field at this path.
    Asset(String),
    Backdrop,
    /// Where to save, with a suggestion.
    Save(PathBuf),
    /// Where to export, with a suggestion.
    Export(PathBuf),
}

pub enum Answer {
    Files(Vec<Picked>),
    Place(PathBuf),
    Cancelled,
    Failed(Error),
}

pub type Answers = Sender<(Request, Answer)>;

/// Asks the user, and sends the answer when it comes.
pub type Dialog = Box<dyn Fn(Request, Answers)>;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = |cause: &dyn ToString| Error::Read(path.into(), cause.to_string());
    // A pipe or a device may never end.
    if !path.metadata().map_err(|error| failed(&error))?.is_file() {
        return Err(failed(&"it is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(|error| failed(&error))?;
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| failed(&error))?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(failed(&"it is larger than 128 MiB")) } else { Ok(bytes) }
}
