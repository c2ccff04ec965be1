//! Losing alpha.

use crate::parts::{Color, Fade};
use crate::{Affector, Batch, Has, Lanes, inline_lanes};

/// Takes each particle's own [`Fade`] from the alpha of its [`Color`]: `alpha -= Fade × dt`, held within `0.0..=1.0`.
///
/// A step's loss would round away in a `Color8`, so fade that with [`over_life`](crate::affect::over_life).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fading;

#[inline_lanes]
impl<P: Has<Color> + Has<Fade>, On> Affector<P, On> for Fading {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set_component::<Color>(3, (p.get::<Color>().w - p.get::<Fade>() * p.dt()).saturate());
    }
}
