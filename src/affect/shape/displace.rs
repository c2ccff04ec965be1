//! Moving a newborn off its shape.

use crate::affect::Spread;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Moves [`Pos`] by a distance along the shape's normal. Put it after the shape.
///
/// After a [`Point`](super::Point), a range gives a ball that is uniform in radius, and so is denser in the middle.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Pos), label = "the distance along the normal", rust = "Displace::new({value})")]
pub struct Displace(pub Spread<f32>);

impl Displace {
    /// A constant distance or a range of distances.
    pub fn new(distance: impl Into<Spread<f32>>) -> Self {
        Self(distance.into())
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Displace {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let offset = p.normal() * self.0.sample(p);
        *p.get_mut::<Pos>() += offset;
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
