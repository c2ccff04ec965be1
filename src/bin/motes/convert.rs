//! `motes convert`.

use crate::output::{Draft, cannot_write, check_not_source, keep};
use crate::{Reading, Result};
use std::fs;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    file: PathBuf,
    /// The file to write, which ends in .json, .ron or .rs
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Overwrite files that are in the way
    #[arg(long)]
    force: bool,
}

pub fn run(options: &Options, reading: &Reading) -> Result {
    let effect = reading.load(&options.file)?;
    let mut files = effect.export(&options.output)?;
    // A texture that is already in place, as when converting within one folder, is not a conflict.
    files.retain(|(path, bytes)| *path == options.output || fs::read(path).ok().as_ref() != Some(bytes));
    for (path, _) in files.iter().rev() {
        if path.is_dir() {
            return Err(cannot_write(path, "it is a folder").into());
        }
        if *path != options.output && path.exists() {
            check_not_source(&effect, path)?;
        }
        if !options.force && path.symlink_metadata().is_ok() {
            return Err(format!("{} exists; add --force to overwrite it", path.display()).into());
        }
    }

    // Nothing gets its real name until everything has been written.
    // The effect's draft is created first, so that its folder must already exist.
    // It is renamed last, so that the effect never lacks a texture.
    let mut drafts = Vec::new();
    for (path, bytes) in files.iter().rev() {
        if let Some(folder) = path.parent().filter(|_| *path != options.output) {
            fs::create_dir_all(folder).map_err(|error| cannot_write(path, error))?;
        }
        let mut draft = Draft::new(path)?;
        draft.file.write_all(bytes).map_err(|error| cannot_write(path, error))?;
        drafts.push(draft);
    }
    drafts.reverse();
    keep(drafts, options.force)
}
