//! The box around a system's particles.

use crate::lanes::Float;
use crate::parts::{Scale, Size};
use crate::{Batch, Lanes, Particle, inline_lanes};
use glam::Vec3;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: Vec3,
    /// Its highest corner.
    pub max: Vec3,
}

impl Bounds {
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// The box around the particles' centres, and the longest side of any particle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CentreBounds {
    pub(crate) centres: Bounds,
    pub(crate) side: f32,
}

impl CentreBounds {
    pub(crate) const EMPTY: Self = Self { centres: Bounds { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY }, side: 0.0 };

    pub(crate) fn union(self, other: Self) -> Self {
        Self { centres: self.centres.union(other.centres), side: self.side.max(other.side) }
    }

    /// The box that holds every particle's quad, at any rotation.
    pub(crate) fn bounds(self) -> Option<Bounds> {
        let Bounds { min, max } = self.centres;
        let radius = self.side * std::f32::consts::FRAC_1_SQRT_2.next_up();
        min.cmple(max).all().then_some(Bounds { min: min - radius, max: max + radius })
    }
}

#[inline_lanes]
impl<P: Particle, L: Lanes> Batch<P, L> {
    /// The longest side of each particle.
    pub(crate) fn longest_side(&self) -> Float<L> {
        let size = self.get_or_default::<Size>().abs();
        match self.try_get::<Scale>() {
            Some(scale) => size * scale.abs().max_element(),
            None => size,
        }
    }
}
