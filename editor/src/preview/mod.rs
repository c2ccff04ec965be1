//! Playing the effect, and what is shown with it. Nothing here is a widget.

pub mod budget;
pub mod camera;
pub mod gizmo;
pub mod handles;
pub mod motion;
pub mod playback;
pub mod player;
pub mod scenery;
pub mod source;
pub mod survey;
pub mod tracks;
pub mod transport;
