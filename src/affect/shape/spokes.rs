//! Evenly spaced directions.

use crate::lanes::Float3;
use crate::parts::{Id, Pos};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};

/// Gives each newborn the next of some evenly spaced directions in the xy plane, as its normal, and sets [`Pos`] along
/// it.
///
/// A burst of `count` particles has one in each direction. Follow it with [`AlongNormal`](crate::affect::AlongNormal).
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Id), rust = "Spokes::new({count})")]
pub struct Spokes {
    /// How many directions there are: one or more.
    #[param(positive, label = "the number of spokes")]
    pub count: u32,
    /// The first direction, in radians anticlockwise from +x.
    #[param(degrees, default, label = "the angle of the first spoke")]
    pub start: f32,
    /// The angle from each to the next, in radians. By default they fill the circle.
    #[param(degrees, label = "the angle between two spokes")]
    pub spacing: Option<f32>,
    /// The distance from the origin at which particles are born.
    #[param(default, label = "the radius of the spokes")]
    pub radius: f32,
}

impl Spokes {
    /// Directions that fill the circle, from the origin. The first is +x.
    pub fn new(count: u32) -> Self {
        Self { count, start: 0.0, spacing: None, radius: 0.0 }
    }

    /// The same, from another first direction.
    pub fn start(self, start: f32) -> Self {
        Self { start, ..self }
    }

    /// The same, with this angle from each to the next.
    pub fn spacing(self, spacing: f32) -> Self {
        Self { spacing: Some(spacing), ..self }
    }

    /// The same, with births this far from the origin.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos> + Has<Id>, On> Affector<P, On> for Spokes {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        // Lanes cannot divide integers. Each half of the id is small enough for a float to give an exact remainder.
        let count = self.count.max(1);
        let remainder = |number: crate::lanes::Float<L>| {
            number - ((number + number.literal(0.5)) / count as f32).floor() * count as f32
        };
        let id = p.get::<Id>();
        let high = remainder((id >> 16).to_float()) * (0x1_0000 % count) as f32;
        let index = remainder(high + (id & id.literal(0xffff)).to_float());

        let spacing = self.spacing.unwrap_or(std::f32::consts::TAU / count as f32);
        let (sin, cos) = (index * spacing + self.start).sin_cos();
        let outward = Float3::new(cos, sin, cos.literal(0.0));
        p.set::<Pos>(outward * self.radius);
        p.set_normal(outward);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
