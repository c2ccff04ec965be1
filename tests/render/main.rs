//! The renderer, judged by the pixels that it leaves in a texture.

mod band_shapes;
mod bands;
mod blending;
mod canvas;
mod culling;
mod depth;
mod embedding;
mod forms;
mod limits;
mod order;
mod packing;
mod pool;
mod poses;
mod refusals;
mod rig;
mod shaders;
mod textures;
mod trail_crowds;
mod uploads;
