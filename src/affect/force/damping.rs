//! Slowing down at a steady rate.

use super::lifelong::{Lifelong, steady};
use crate::affect::{Curve, Spread};
use crate::parts::{Id, Life, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Takes the same speed from a particle in each second, until it stops. Each particle samples a range only once.
///
/// [`Drag`](super::Drag) takes the same fraction instead, and so never quite stops it.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Vel, Life, Id), rust = "Damping::new({deceleration})")]
pub struct Damping {
    /// Units per second squared, zero or more.
    #[param(non_negative)]
    pub deceleration: Spread<f32>,
    /// Multiplies the deceleration over each particle's life.
    #[param(non_negative, over = Life, default = steady())]
    pub curve: Curve<f32>,
}

impl Damping {
    /// A constant deceleration or a range of them.
    pub fn new(deceleration: impl Into<Spread<f32>>) -> Self {
        Self { deceleration: deceleration.into(), curve: [1.0].into() }
    }

    /// The same, times a curve over each particle's life.
    pub fn curve(self, curve: impl Into<Curve<f32>>) -> Self {
        Self { curve: curve.into(), ..self }
    }
}

#[inline_lanes]
impl<P: Has<Vel> + Has<Life> + Has<Id>, On> Affector<P, On> for Damping {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let loss = Lifelong::Damping.over_life(self.deceleration, &self.curve, p) * p.dt();
        let speed = (p.get::<Vel>().length() - loss).max(loss.literal(0.0));
        p.set::<Vel>(p.get::<Vel>().normalize_or_zero() * speed);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
