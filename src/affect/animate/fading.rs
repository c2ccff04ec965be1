//! Losing alpha.

use crate::parts::{Color, Fade};
use crate::piece::Piece;
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Subtracts each particle's [`Fade`] from the alpha of its [`Color`]: `alpha -= Fade × dt`, clamped to `0.0..=1.0`.
///
/// In a `Color8`, rounding would lose the change of one step. Fade a `Color8` with
/// [`over_life`](crate::affect::over_life) instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Color, Fade))]
pub struct Fading;

#[inline_lanes]
impl<P: Has<Color> + Has<Fade>, On> Affector<P, On> for Fading {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set_component::<Color>(3, (p.get::<Color>().w - p.get::<Fade>() * p.dt()).saturate());
    }
}
