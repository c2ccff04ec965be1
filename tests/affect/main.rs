//! The stock affectors, through the public API.

mod animate;
mod bad_input;
mod birth;
mod collide;
mod collision_laws;
mod common;
mod curl_noise;
mod designer;
mod forces;
mod irrlicht;
mod mesh;
mod shapes;
mod steering;
