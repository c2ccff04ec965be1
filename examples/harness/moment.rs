//! What an example is given in each frame.

use motes::glam::{UVec2, Vec3};
use motes::render::{Camera, Draw};
use motes::wgpu;

use super::{Result, Scenery};

/// One frame: step by `dt`, then [`draw`](Self::draw).
pub struct Moment<'a> {
    pub dt: f32,
    /// The seconds since the start, at the end of this frame.
    pub time: f32,
    /// The camera, which the example may move for this frame.
    pub camera: Camera,
    /// The size of the picture, in pixels.
    pub size: UVec2,
    /// The place in the world that is under the pointer.
    pub pointer: Vec3,
    /// The letters that were typed since the last frame.
    pub typed: &'a str,
    /// For systems that live on the GPU.
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub sink: &'a mut Sink<'a>,
}

/// Takes the camera, the draws and how many particles they show.
pub type Sink<'a> = dyn FnMut(&Camera, Vec<Draw<'_>>, usize) -> Result + 'a;

impl Moment<'_> {
    pub fn draw<'a>(self, draws: impl IntoIterator<Item = Draw<'a>>) -> Result {
        self.draw_among(&Scenery::default(), draws)
    }

    pub fn draw_among<'a>(self, scenery: &Scenery, draws: impl IntoIterator<Item = Draw<'a>>) -> Result {
        let draws: Vec<Draw<'_>> = draws.into_iter().collect();
        let live = draws.iter().map(Draw::count).sum();
        (self.sink)(&self.camera, scenery.draws().chain(draws).collect(), live)
    }
}
