//! Forces that move a heavy particle less than a light one.

use crate::lanes::Float;
use crate::parts::{Mass, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Particle, inline_lanes};
use glam::Vec3;

/// Pushes every particle with the same force: `Vel += force / Mass × dt`.
///
/// Without a [`Mass`] part the mass is 1. A particle with a mass of zero or less is not affected.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel))]
pub struct Force(pub Vec3);

/// Blends each particle's velocity towards that of the air: `Vel += (velocity - Vel) × (1 - exp(-drag / Mass × dt))`.
///
/// Without a [`Mass`] part the mass is 1. A particle with a mass of zero or less is not affected.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[piece(needs(Vel), rust = "Wind::new({velocity}, {drag})")]
pub struct Wind {
    /// The air's velocity, in units per second.
    pub velocity: Vec3,
    /// How fast a particle of mass 1 approaches the air's velocity, as a rate per second. Zero or more.
    #[param(non_negative, default = 1.0)]
    pub drag: f32,
}

impl Wind {
    /// Air that moves at `velocity`, with this `drag`.
    pub fn new(velocity: impl Into<Vec3>, drag: f32) -> Self {
        Self { velocity: velocity.into(), drag }
    }
}

#[inline_lanes]
pub(super) fn dt_over_mass<P: Particle, L: Lanes>(p: &Batch<P, L>) -> Float<L> {
    match p.try_get::<Mass>() {
        Some(mass) => p.dt() * mass.max(mass.literal(0.0)).recip_or_zero(),
        None => p.dt(),
    }
}

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for Force {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Vel>(p.get::<Vel>() + self.0 * dt_over_mass(p));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for Wind {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        // Kept apart from the test for the part, so that a file's loop also computes it only once.
        let massless = (p.dt() * -self.drag).exp();
        let kept = if p.has::<Mass>() { (dt_over_mass(p) * -self.drag).exp() } else { massless };
        p.set::<Vel>(p.get::<Vel>().lerp(self.velocity, kept.literal(1.0) - kept));
    }

    const HAS_FAST_PATH: bool = true;

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
