//! Acceleration along the velocity.

use super::lifelong::{Lifelong, steady};
use crate::affect::{Curve, Spread};
use crate::parts::{Id, Life, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Accelerates particles in the direction in which they move. Each particle samples a range only once.
///
/// A particle at rest stays so. A negative acceleration can turn it back, which [`Damping`](super::Damping) never does.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Vel, Life, Id), rust = "Thrust::new({acceleration})")]
pub struct Thrust {
    /// Units per second squared.
    pub acceleration: Spread<f32>,
    /// Multiplies the acceleration over each particle's life.
    #[param(over = Life, default = steady())]
    pub curve: Curve<f32>,
}

impl Thrust {
    /// A constant acceleration or a range of them.
    pub fn new(acceleration: impl Into<Spread<f32>>) -> Self {
        Self { acceleration: acceleration.into(), curve: [1.0].into() }
    }

    /// The same, times a curve over each particle's life.
    pub fn curve(self, curve: impl Into<Curve<f32>>) -> Self {
        Self { curve: curve.into(), ..self }
    }
}

#[inline_lanes]
impl<P: Has<Vel> + Has<Life> + Has<Id>, On> Affector<P, On> for Thrust {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let gain = Lifelong::Thrust.over_life(self.acceleration, &self.curve, p) * p.dt();
        p.set::<Vel>(p.get::<Vel>() + p.get::<Vel>().normalize_or_zero() * gain);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
