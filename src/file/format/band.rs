//! The parts of a material for bands and beams.

use crate::affect::Curve;
use crate::piece::Argument;
use glam::{Vec3, Vec4};

/// A band from each particle to its `beam_end`.
#[derive(Argument, Clone, Debug, PartialEq)]
pub struct Beam {
    /// The number of its straight pieces.
    #[param(range(1, 1024), default = 64u32, label = "a beam's number of segments")]
    pub segments: u32,
    /// Moves the two control points of its curve, which are a third of the way from each end.
    pub bend: Option<[Vec3; 2]>,
    /// Multiplies its width, from its start to its end.
    pub width: Option<Curve<f32>>,
    /// Multiplies its colour, from its start to its end.
    pub color: Option<Curve<Vec4>>,
    /// Adds sideways kinks.
    pub lightning: Option<Lightning>,
}

/// Kinks that depend only on the seed, the particle and its age.
#[derive(Argument, Clone, Copy, Debug, PartialEq)]
pub struct Lightning {
    /// How far the coarsest reach, as a fraction of the beam's length.
    #[param(non_negative, default = 0.1)]
    pub amplitude: f32,
    /// How many times they change in a second.
    #[param(non_negative, default = 20.0)]
    pub rate: f32,
    /// The reach of each finer level, as a fraction of the one before.
    #[param(fraction, default = 0.5)]
    pub roughness: f32,
}

#[derive(Argument, Clone, Copy, Debug)]
pub enum Tiling {
    /// The texture is stretched evenly over the length of the band.
    FitLength,
    /// It repeats after this length, from the head.
    Tiled(#[param(positive, label = "the length of a tile")] f32),
    /// It repeats after this length, and stays where it was laid. A trail's particles need an `odometer`.
    TiledOnPath(#[param(positive, label = "the length of a tile")] f32),
}
