//! Trails that stay on the device. `recording.rs` has their memory and their jobs, and `draw/trails.rs` draws them.

pub(crate) mod recording;
