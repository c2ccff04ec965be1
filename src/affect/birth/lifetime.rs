//! How long a particle lives.

use crate::affect::Spread;
use crate::parts::Life;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Sets a particle's lifetime in seconds, and does not change its age. With a lifetime of zero, the particle dies in
/// the step in which it is born.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Life), rust = "Lifetime::new({value})")]
pub struct Lifetime(#[param(non_negative, seconds)] pub Spread<f32>);

impl Lifetime {
    /// A constant or a range of seconds, zero or more.
    pub fn new(seconds: impl Into<Spread<f32>>) -> Self {
        Self(seconds.into())
    }
}

#[inline_lanes]
impl<P: Has<Life>, On> Affector<P, On> for Lifetime {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let seconds = self.0.sample(p);
        p.set_component::<Life>(1, seconds);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
