//! Velocity away from the shape. Both affectors add to `Vel`, so that they can follow a spray.

use crate::affect::Spread;
use crate::parts::{Pos, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Adds a speed away from a point to [`Vel`]. Put it after the shape.
///
/// A particle that is exactly at the point moves along the shape's normal.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Vel), rust = "Radial::new({speed})")]
pub struct Radial {
    /// The point, in the emitter's space.
    #[param(default, method = "at", label = "the centre of the radial velocity")]
    pub center: Vec3,
    /// Units per second. A negative speed moves towards the point.
    #[param(label = "the radial speed")]
    pub speed: Spread<f32>,
}

impl Radial {
    /// A velocity away from the emitter, at a constant speed or a range of speeds.
    pub fn new(speed: impl Into<Spread<f32>>) -> Self {
        Self { center: Vec3::ZERO, speed: speed.into() }
    }

    /// The same velocity, away from another `center`.
    pub fn at(self, center: impl Into<Vec3>) -> Self {
        Self { center: center.into(), ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel>, On> Affector<P, On> for Radial {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let velocity = (p.get::<Pos>() - self.center).normalize_or(p.normal()) * self.speed.sample(p);
        *p.get_mut::<Vel>() += velocity;
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}

/// Adds a speed along the shape's normal to [`Vel`]. Put it after the shape.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel), label = "the speed along the normal", rust = "AlongNormal::new({value})")]
pub struct AlongNormal(pub Spread<f32>);

impl AlongNormal {
    /// A constant speed or a range of speeds, in units per second.
    pub fn new(speed: impl Into<Spread<f32>>) -> Self {
        Self(speed.into())
    }
}

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for AlongNormal {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let velocity = p.normal() * self.0.sample(p);
        *p.get_mut::<Vel>() += velocity;
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
