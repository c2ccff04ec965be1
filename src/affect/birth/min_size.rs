//! A lower limit on size.

use crate::parts::{End, Size};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Raises [`Size`] and any end size to at least this value.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Size), label = "the least size")]
pub struct MinSize(#[param(non_negative)] pub f32);

#[inline_lanes]
impl<P: Has<Size>, On> Affector<P, On> for MinSize {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Size>(p.get::<Size>().max(self.0));
        p.try_set::<End<Size>>(p.get_or_default::<End<Size>>().max(self.0));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
