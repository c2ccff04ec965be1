//! The picture of the effect, with its handles, its tools and its messages.

mod gizmos;
mod messages;
pub mod panel;
pub mod picture;
mod toolbar;
