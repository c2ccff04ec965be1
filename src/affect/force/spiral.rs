//! Circling the emitter at a changing radius.
#![allow(dead_code, reason = "only effect files use it")]

use super::lifelong::Lifelong;
use crate::affect::Spread;
use crate::lanes::{Float3, Operand};
use crate::parts::{Anchor, Id, Life, Pos};
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Places particles around their [`Anchor`] in the xy plane.
///
/// The position is computed from the age, so it is exact at any frame rate.
#[derive(Clone)]
pub(crate) struct Spiral {
    pub radius: Spread<f32>,
    pub end_radius: Option<Spread<f32>>,
    pub angle: Spread<f32>,
    pub speed: Spread<f32>,
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Life> + Has<Anchor> + Has<Id>, On> Affector<P, On> for Spiral {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let life = p.get::<Life>();
        let start = Lifelong::Radius.sample(self.radius, p);
        let end = Lifelong::EndRadius.sample(self.end_radius.unwrap_or(self.radius), p);
        let end = self.end_radius.is_some().widen(p.lanes).select(end, start);
        let radius = start + (end - start) * life.fraction();
        let angle = Lifelong::Angle.sample(self.angle, p) + Lifelong::Speed.sample(self.speed, p) * life.age;
        let (sin, cos) = angle.sin_cos();
        p.set::<Pos>(p.get::<Anchor>() + Float3::new(cos * radius, sin * radius, radius.literal(0.0)));
    }

    fn check(&self) -> Result<(), Error> {
        self.radius.check("the spiral's radius")?;
        self.end_radius.map_or(Ok(()), |radius| radius.check("the spiral's end radius"))
    }
}
