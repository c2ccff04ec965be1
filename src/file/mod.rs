//! Effects as data: JSON and RON files, and imports from Particle Designer, libGDX, PixiJS and Godot.
//!
//! An [`EffectFile`] is read and checked once. It can then spawn any number of [`Instance`]s, or fill a [`Pool`].
//! A [`Registry`] lets files use the game's own pieces, and a [`Document`] lets a tool change a file.
//! `docs/file-format.md` describes the format.

mod build;
mod error;
mod format;
mod import;
mod limits;
mod load;
mod parameter;
mod play;
#[cfg(feature = "render")]
pub mod record;
mod registry;
mod run;
mod rust;
mod schema;
mod shape;
mod text;
mod texture;

pub use error::{FileError, FileErrorKind};
pub use load::effect_file::EffectFile;
pub use load::loader::Loader;
pub use parameter::{Parameter, ParameterValue};
pub use play::instance::Instance;
pub use play::pool::{PlayMut, Pool, PoolSnapshot};
pub use play::snapshot::InstanceSnapshot;
pub use play::spawner::Spawner;
pub use registry::family::PartValue;
pub use registry::registry::Registry;
pub use text::document::Document;
pub use text::syntax::Syntax;
