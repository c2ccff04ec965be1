//! Circling an axis and leaving a point, at speeds that are different for each particle.

use super::center;
use super::lifelong::{Lifelong, steady};
use crate::affect::basis::unit;
use crate::affect::{Curve, Spread};
use crate::parts::{Id, Life, Pos};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Rotates [`Pos`] about an axis and moves it away from a point on that. Each particle samples a range only once.
///
/// It does not change the velocity. For a different curve on each speed, use two.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Life, Id), label = "the orbit", rust = "VariedOrbit::new({axis}, {speed}, {radial})")]
pub struct VariedOrbit {
    /// The point, measured from the [`Anchor`](crate::parts::Anchor) if the layout has one.
    #[param(anchored, default, method = "at", label = "the orbit's centre")]
    pub center: Vec3,
    /// The direction of the axis. Use z in 2D.
    #[param(direction, default = Vec3::Y)]
    pub axis: Vec3,
    /// Radians per second, anticlockwise as seen from the tip of the axis.
    #[param(degrees, default)]
    pub speed: Spread<f32>,
    /// Units per second, away from the point. With a negative speed a particle stops at the point.
    #[param(default, label = "the radial speed")]
    pub radial: Spread<f32>,
    /// Multiplies both over each particle's life.
    #[param(over = Life, default = steady())]
    pub curve: Curve<f32>,
}

impl VariedOrbit {
    /// An orbit about an axis through the origin.
    pub fn new(axis: impl Into<Vec3>, speed: impl Into<Spread<f32>>, radial: impl Into<Spread<f32>>) -> Self {
        Self { center: Vec3::ZERO, axis: axis.into(), speed: speed.into(), radial: radial.into(), curve: [1.0].into() }
    }

    /// The same orbit, moved to `center`.
    pub fn at(self, center: impl Into<Vec3>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// The same, times a curve over each particle's life.
    pub fn curve(self, curve: impl Into<Curve<f32>>) -> Self {
        Self { curve: curve.into(), ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Life> + Has<Id>, On> Affector<P, On> for VariedOrbit {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let seconds = self.curve.sample(p.get::<Life>().fraction()) * p.dt();
        let half_angle = Lifelong::OrbitSpeed.sample(self.speed, p) * seconds * seconds.literal(0.5);
        center::turn(p, self.center, unit(self.axis), half_angle);

        let offset = center::offset(p, self.center);
        let stride = (Lifelong::RadialSpeed.sample(self.radial, p) * seconds).max(-offset.length());
        p.set::<Pos>(p.get::<Pos>() + offset.normalize_or_zero() * stride);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_params::<P>(origin);
    }
}
