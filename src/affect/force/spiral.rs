//! Circling the emitter at a changing radius.

use super::lifelong::Lifelong;
use crate::affect::Spread;
use crate::lanes::Float3;
use crate::parts::{Anchor, Id, Life, Pos};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Places particles around their [`Anchor`] in the xy plane. Each particle samples a range only once.
///
/// The position is computed from the age, so it is exact at any frame rate.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Life, Anchor, Id), rust = "Spiral::new({radius}, {angle}, {speed})")]
pub struct Spiral {
    /// The distance at birth.
    pub radius: Spread<f32>,
    /// The distance at death. Without it, the distance stays the same.
    pub end_radius: Option<Spread<f32>>,
    /// The angle at birth, in radians anticlockwise from +x.
    #[param(degrees, default)]
    pub angle: Spread<f32>,
    /// Radians per second.
    #[param(degrees, default)]
    pub speed: Spread<f32>,
}

impl Spiral {
    /// A circle of this `radius`, on which particles start at `angle` and turn at `speed`.
    pub fn new(radius: impl Into<Spread<f32>>, angle: impl Into<Spread<f32>>, speed: impl Into<Spread<f32>>) -> Self {
        Self { radius: radius.into(), end_radius: None, angle: angle.into(), speed: speed.into() }
    }

    /// The same, with a distance that changes evenly to `radius` over each particle's life.
    pub fn end_radius(self, radius: impl Into<Spread<f32>>) -> Self {
        Self { end_radius: Some(radius.into()), ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Life> + Has<Anchor> + Has<Id>, On> Affector<P, On> for Spiral {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let life = p.get::<Life>();
        let start = Lifelong::Radius.sample(self.radius, p);
        let end = Lifelong::EndRadius.sample(self.end_radius.unwrap_or(self.radius), p);
        let end = p.flag(self.end_radius.is_some()).select(end, start);
        let radius = start + (end - start) * life.fraction();
        let angle = Lifelong::Angle.sample(self.angle, p) + Lifelong::Speed.sample(self.speed, p) * life.age;
        let (sin, cos) = angle.sin_cos();
        p.set::<Pos>(p.get::<Anchor>() + Float3::new(cos * radius, sin * radius, radius.literal(0.0)));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
