//! What both forms of a file say about a particle. y is down, and angles are in degrees.

use super::list::List;
use super::path::Wave;
use crate::file::import::key::Key;
use crate::file::import::number::Uniform;
use glam::Vec2;

#[derive(Default)]
pub struct Emitter {
    pub alpha: Option<List>,
    pub color: Option<List>,
    pub scale: Option<Multiplied>,
    pub movement: Option<Movement>,
    /// The draws whose sum is added to the angle.
    pub angles: Vec<Uniform>,
    pub spin: Uniform,
    pub spin_acceleration: Option<(Key, f32)>,
    /// The sprite's angle, if it is not that of the launch.
    pub fixed_angle: Option<f32>,
    pub blend: Option<(Key, String)>,
    pub shape: Option<Shape>,
    /// It is `None` in the older form, which names no image.
    pub art: Option<Art>,
}

/// A list, times a factor that each particle draws.
pub struct Multiplied {
    pub list: List,
    pub factor: Uniform,
}

pub enum Movement {
    Speed(Multiplied, Option<Wave>),
    Acceleration { speed: Uniform, acceleration: Vec2, max_speed: f32, faces_velocity: bool },
}

pub enum Shape {
    Rectangle { corner: Vec2, size: Vec2 },
    Ring { center: Vec2, radius: Uniform, turns: bool },
    Burst { start: f32, spacing: f32, distance: f32 },
    Chains(Vec<Vec<Vec2>>),
}

#[derive(Default)]
pub struct Art {
    pub key: Key,
    pub frames: Vec<(Key, String)>,
    /// Without one, each particle has a random frame.
    pub animation: Option<Animation>,
}

pub enum Animation {
    OverLife,
    AtRate { rate: f32, loops: bool },
}
