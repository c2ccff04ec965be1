//! The playhead, and when each emitter spawns.

mod ruler;
pub mod tracks;
pub mod transport;
