//! A wavy path.

use crate::lanes::Float3;
use crate::parts::{Pos, Travel, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Moves [`Pos`] from side to side in the xy plane, in a sine wave along its path. Put it after the odometer.
///
/// The particle is `amplitude × sin(2π × Travel / wavelength)` to the left of where it would be.
/// [`Odometer`](crate::affect::Odometer) keeps [`Travel`].
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[piece(needs(Pos, Vel, Travel), rust = "Weave::new({amplitude}, {wavelength})")]
pub struct Weave {
    /// The farthest that it strays. If this is negative, it goes to the right first.
    pub amplitude: f32,
    /// The length of one whole wave, above zero.
    #[param(positive)]
    pub wavelength: f32,
}

impl Weave {
    /// A wave of this height and length.
    pub fn new(amplitude: f32, wavelength: f32) -> Self {
        Self { amplitude, wavelength }
    }
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel> + Has<Travel>, On> Affector<P, On> for Weave {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let (velocity, travel) = (p.get::<Vel>(), p.get::<Travel>());
        let per_unit = std::f32::consts::TAU / self.wavelength.max(1e-12);
        let before = travel - velocity.length() * p.dt();
        let sideways = ((travel * per_unit).sin() - (before * per_unit).sin()) * self.amplitude;
        let left = Float3::new(-velocity.y, velocity.x, travel.literal(0.0)).normalize_or_zero();
        p.set::<Pos>(p.get::<Pos>() + left * sideways);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
