//! A swirl that is different for each particle.
#![allow(dead_code, reason = "only effect files use it")]

use super::Swirl;
use super::lifelong::Lifelong;
use crate::affect::Spread;
use crate::parts::{Id, Pos, Vel};
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// A swirl in which each particle has its own two accelerations.
#[derive(Clone)]
pub(crate) struct VariedSwirl {
    /// Gives the centre and the axis.
    pub swirl: Swirl,
    pub radial: Spread<f32>,
    pub tangential: Spread<f32>,
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel> + Has<Id>, On> Affector<P, On> for VariedSwirl {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let radial = Lifelong::Radial.sample(self.radial, p);
        let tangential = Lifelong::Tangential.sample(self.tangential, p);
        self.swirl.accelerate(p, radial, tangential);
    }

    fn check(&self) -> Result<(), Error> {
        Affector::<P, On>::check(&self.swirl)?;
        self.radial.check("the radial acceleration")?;
        self.tangential.check("the tangential acceleration")
    }
}
