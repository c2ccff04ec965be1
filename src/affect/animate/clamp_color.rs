//! Keeping colours in the range from 0 to 1.
#![allow(dead_code, reason = "only effect files use it")]

use crate::parts::{Color, End};
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Clamps each channel of [`Color`].
#[derive(Clone)]
pub(crate) struct ClampColor;

#[inline_lanes]
impl<P: Has<Color>, On> Affector<P, On> for ClampColor {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Color>(p.get::<Color>().map(|channel| channel.saturate()));
    }
}

/// Clamps each channel of [`Color`] and of the end colour.
#[derive(Clone)]
pub(crate) struct ClampColors;

#[inline_lanes]
impl<P: Has<Color> + Has<End<Color>>, On> Affector<P, On> for ClampColors {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        ClampColor.apply(p);
        p.set::<End<Color>>(p.get::<End<Color>>().map(|channel| channel.saturate()));
    }
}
