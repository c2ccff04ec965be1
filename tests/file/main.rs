//! Effect files, the importers, and saved parameters.

mod composed;
mod cost;
mod document;
#[cfg(feature = "render")]
mod drawing;
mod format;
#[cfg(feature = "gpu")]
mod gpu;
mod import;
mod instance;
mod limits;
mod mistakes;
mod mutation;
mod parameters;
mod poses;
mod saved;
mod support;
mod textures;
mod version_1;
mod version_2;
