//! Effect files, the importers, and saved parameters.

mod composed;
mod cost;
mod document;
#[cfg(feature = "render")]
mod drawing;
mod format;
mod frozen;
mod fused;
mod godot;
#[cfg(feature = "gpu")]
mod gpu;
mod import;
mod instance;
mod layouts;
mod libgdx;
mod limits;
#[cfg(feature = "render")]
mod looks;
mod manual;
mod mistakes;
mod mutation;
mod named_parameters;
mod parameters;
mod pixi;
mod pool;
mod poses;
#[cfg(feature = "render")]
mod recording;
mod registry;
mod reload;
#[path = "../samples/mod.rs"]
mod samples;
mod saved;
mod support;
mod switched_off;
mod textures;
mod tools;
mod version_1;
mod version_2;
#[cfg(feature = "render")]
mod y_down;
