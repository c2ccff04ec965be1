//! A whole Bevy app with no window. The tests that read pixels need a graphics adapter.

mod assets;
mod cameras;
mod composed;
mod controls;
mod events;
mod level;
mod looks;
mod pools;
mod rig;
mod sorting;
