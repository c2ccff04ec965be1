//! Effects as data: JSON and RON files of stock pieces, and imports from Particle Designer.
//!
//! An [`EffectFile`] is read and checked once, and then spawns any number of [`Instance`]s. `docs/file-format.md`
//! describes the format.

mod advice;
mod assets;
mod effect_file;
mod error;
mod format;
mod import;
mod limits;
mod loader;
mod picture;
mod run;
mod strict;
mod syntax;

pub use effect_file::EffectFile;
pub use error::{FileError, FileErrorKind};
pub use loader::Loader;
pub use run::instance::Instance;
pub use run::spawner::Spawner;
