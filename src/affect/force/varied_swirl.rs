//! A swirl that is different for each particle.

use super::Swirl;
use super::lifelong::{Lifelong, steady};
use crate::affect::{Curve, Spread};
use crate::parts::{Id, Life, Pos, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Accelerates particles away from a point and around an axis through it. Each particle samples a range only once.
///
/// With constant accelerations it is a [`Swirl`]. For a different curve on each acceleration, use two.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Vel, Life, Id), label = "the swirl", rust = "VariedSwirl::new({axis}, {radial}, {tangential})")]
pub struct VariedSwirl {
    /// The point, measured from the [`Anchor`](crate::parts::Anchor) if the layout has one.
    #[param(anchored, default, method = "at", label = "the swirl's centre")]
    pub center: Vec3,
    /// The direction of the axis. Use z in 2D.
    #[param(direction, default = Vec3::Z)]
    pub axis: Vec3,
    /// Units per second squared, away from the point.
    #[param(default, label = "the radial acceleration")]
    pub radial: Spread<f32>,
    /// Units per second squared, anticlockwise as seen from the tip of the axis.
    #[param(default, label = "the tangential acceleration")]
    pub tangential: Spread<f32>,
    /// Multiplies both over each particle's life.
    #[param(over = Life, default = steady(), since = 2)]
    pub curve: Curve<f32>,
}

impl VariedSwirl {
    /// A swirl about the origin.
    pub fn new(axis: impl Into<Vec3>, radial: impl Into<Spread<f32>>, tangential: impl Into<Spread<f32>>) -> Self {
        let (radial, tangential) = (radial.into(), tangential.into());
        Self { center: Vec3::ZERO, axis: axis.into(), radial, tangential, curve: [1.0].into() }
    }

    /// The same swirl, moved to `center`.
    pub fn at(self, center: impl Into<Vec3>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// The same, times a curve over each particle's life.
    pub fn curve(self, curve: impl Into<Curve<f32>>) -> Self {
        Self { curve: curve.into(), ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel> + Has<Life> + Has<Id>, On> Affector<P, On> for VariedSwirl {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let factor = self.curve.sample(p.get::<Life>().fraction());
        let radial = Lifelong::Radial.sample(self.radial, p) * factor;
        let tangential = Lifelong::Tangential.sample(self.tangential, p) * factor;
        Swirl { center: self.center, axis: self.axis, radial: 0.0, tangential: 0.0 }.accelerate(p, radial, tangential);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_params::<P>(origin);
    }
}
