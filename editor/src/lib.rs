//! An editor for the effect files of [motes], on the desktop and in a browser.
//!
//! A game starts it with its own registry. Its pieces then have controls, which follow from their descriptions.
//!
//! ```no_run
//! use motes::file::Registry;
//! use motes::prelude::*;
//!
//! /// Makes particles rise.
//! #[affector]
//! fn lift<P: Has<Vel>, L: Lanes>(p: &mut Batch<P, L>, #[param(non_negative, default = 2.0)] strength: f32) {
//!     let gain = p.dt() * strength;
//!     p.get_mut::<Vel>().y += gain;
//! }
//!
//! let registry = Registry::new().update::<Lift>("lift");
//! motes_editor::Editor::new().registry(&registry).file("assets/smoke.ron").run()?;
//! # Ok::<(), motes_editor::StartError>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Manual;

mod edit;
mod editor;
mod error;
mod export;
mod platform;
mod preview;
mod project;
#[cfg(test)]
mod tests;
mod ui;
mod workspace;

pub use editor::Editor;
pub use error::StartError;
