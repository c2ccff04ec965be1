//! What can go wrong in the editor.

use motes::file::FileError;
use std::path::PathBuf;

pub(crate) type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why the editor could not start: there is no display, canvas or graphics adapter.
#[derive(Debug, thiserror::Error)]
#[error("the editor cannot start: {0}")]
pub struct StartError(pub(crate) String);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Effect(#[from] motes::Error),
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, String),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, String),
    #[error("{0} was not written, because another file of that name is there already")]
    InTheWay(PathBuf),
    #[error("{0} was not written, because the effect reads a file of that name")]
    InUse(PathBuf),
    #[error("another {0} is called `{1}` already")]
    NameTaken(&'static str, String),
    #[error("an effect needs one system that is on")]
    LastSystem,
    #[error("this effect is {0}, so its name cannot end in .{1}; `motes convert` changes the syntax")]
    OtherSyntax(&'static str, &'static str),
    #[error("a {0} needs a name")]
    Nameless(&'static str),
    #[error("there is nothing at {0}")]
    NoSuchPlace(String),
    #[error("the clipboard holds nothing that can be pasted here")]
    NothingToPaste,
    #[cfg(not(target_arch = "wasm32"))]
    #[error("no file dialog could be shown; on Linux, install xdg-desktop-portal or zenity")]
    NoDialog,
    #[error("the link is damaged or cut short")]
    BadLink,
    #[error("a link can hold {limit} kB, and this effect with its images needs {needed} kB")]
    LinkTooLong { needed: usize, limit: usize },
    #[error("the image cannot be shown: {0}")]
    Image(#[from] image::ImageError),
    #[error("the GIF cannot be written: {0}")]
    Gif(#[from] gif::EncodingError),
}
