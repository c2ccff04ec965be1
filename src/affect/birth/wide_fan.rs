//! A fan with no limit on its angle.
#![allow(dead_code, reason = "only effect files use it")]

use super::Fan;
use crate::parts::Vel;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use std::f32::consts::PI;

/// A fan that may be wider than a full turn. Directions where it overlaps itself are more likely.
#[derive(Clone)]
pub(crate) struct WideFan(pub Fan);

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for WideFan {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        self.0.apply(p);
    }

    fn check(&self) -> Result<(), Error> {
        Affector::<P, On>::check(&Fan { angle: self.0.angle.min(PI), ..self.0 })
    }
}
