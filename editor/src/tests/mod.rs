//! The logic is tested without a window, and the interface with egui_kittest.

mod edits;
mod files;
mod interface;
mod pictures;
mod playing;
mod support;
mod window;
