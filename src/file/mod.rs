//! Effects as data: JSON and RON files of stock pieces, and imports from Particle Designer.
//!
//! An [`EffectFile`] is read and checked once. It can then spawn any number of [`Instance`]s.
//! `docs/file-format.md` describes the format.

mod build;
mod document;
mod error;
mod import;
mod limits;
mod load;
mod play;
mod syntax;
mod texture;

pub use error::{FileError, FileErrorKind};
pub use load::effect_file::EffectFile;
pub use load::loader::Loader;
pub use play::instance::Instance;
pub use play::spawner::Spawner;
