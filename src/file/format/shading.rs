//! The parts of a material that have maps of their own.

use crate::piece::Argument;
use glam::{Vec2, Vec4};

/// How the view's light falls on a quad or a band. Without a map, its normals are rounded.
#[derive(Argument, Debug)]
pub struct Lighting {
    /// From a flat card at 0 to a ball at 1.
    #[param(fraction, default = 1.0)]
    pub roundness: f32,
    /// How far light reaches round to the far side.
    #[param(fraction, default = 0.5)]
    pub wrap: f32,
    /// An image whose red points right, green up, and blue at the viewer.
    #[param(refers_to = Image)]
    pub normal_map: Option<String>,
    /// Whether the green of the normal map points down.
    #[param(default)]
    pub flip_green: bool,
    /// Six pictures of the particle, each lit from one side.
    pub six_way: Option<SixWayMaps>,
}

/// Two images of the same size.
#[derive(Argument, Debug)]
pub struct SixWayMaps {
    /// By default it holds right, top, back and opacity.
    #[param(refers_to = Image)]
    pub first: String,
    /// By default it holds left, bottom, front and emission.
    #[param(refers_to = Image)]
    pub second: String,
    /// What the red, green, blue and alpha of the first hold, and then those of the second.
    pub channels: Option<[SixWay; 8]>,
}

#[derive(Argument, Clone, Copy, Debug)]
pub enum SixWay {
    Right,
    Top,
    Back,
    Opacity,
    Left,
    Bottom,
    Front,
    Emission,
    Unused,
}

/// Makes a particle break up as its alpha falls, instead of fading.
#[derive(Argument, Debug)]
pub struct Erosion {
    /// An image whose darkest reds go first. The default is the alpha of the texture.
    #[param(refers_to = Image)]
    pub mask: Option<String>,
    /// The range of the mask's values over which it fades.
    #[param(fraction, default = 0.1)]
    pub softness: f32,
    /// The range of the mask's values that glows before it goes.
    #[param(fraction, default)]
    pub edge_width: f32,
    /// The light that the edge adds.
    #[param(non_negative, default = [0.0; 4], label = "a channel of the edge's colour")]
    pub edge_color: Vec4,
}

/// Slides each cell of a sheet into the next.
#[derive(Argument, Debug)]
pub struct MotionVectors {
    /// An image whose red and green are the motion to the right and upwards, with 128 for none.
    #[param(refers_to = Image)]
    pub map: String,
    /// The fraction of a cell that 255 moves in one frame, along x and y.
    pub strength: Vec2,
}

/// Shows the scene behind the particle, bent as by hot air.
#[derive(Argument, Debug)]
pub struct Distortion {
    /// An image whose red and green say where each pixel is taken from, to the right and upwards, with 128 for its own place.
    #[param(refers_to = Image)]
    pub map: String,
    /// The fraction of the particle's width that 255 reaches.
    #[param(default = 0.1)]
    pub strength: f32,
}
