//! Turning a newborn's velocity.

use crate::affect::Spread;
use crate::affect::basis::turn_about_z;
use crate::parts::Vel;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Turns [`Vel`] anticlockwise in the xy plane by an angle. Put it after what sets the velocity.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel), label = "the deflection", rust = "Deflect::new({value})")]
pub struct Deflect(#[param(degrees)] pub Spread<f32>);

impl Deflect {
    /// A constant angle or a range of angles, in radians.
    pub fn new(angle: impl Into<Spread<f32>>) -> Self {
        Self(angle.into())
    }
}

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for Deflect {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let angle = self.0.sample(p);
        p.set::<Vel>(turn_about_z(p.get::<Vel>(), angle));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
