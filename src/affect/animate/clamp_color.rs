//! Keeping colours in the range from 0 to 1.

use crate::parts::{Color, End};
use crate::piece::Piece;
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Clamps each channel of [`Color`] between 0 and 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Color))]
pub struct ClampColor;

#[inline_lanes]
impl<P: Has<Color>, On> Affector<P, On> for ClampColor {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Color>(p.get::<Color>().map(|channel| channel.saturate()));
    }
}

/// Clamps each channel of [`Color`] between 0 and 1, and those of the end colour if the layout has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Color))]
pub struct ClampColorAndEnd;

#[inline_lanes]
impl<P: Has<Color>, On> Affector<P, On> for ClampColorAndEnd {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        ClampColor.apply(p);
        p.try_set::<End<Color>>(p.get_or_default::<End<Color>>().map(|channel| channel.saturate()));
    }
}
