//! Velocity within a flat wedge.

use crate::affect::Spread;
use crate::affect::basis::unit;
use crate::parts::Vel;
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};
use glam::{Vec2, Vec3};

/// Sets [`Vel`] to a direction drawn uniformly from a wedge of the xy plane, times a speed: a 2D
/// [`Spray`](crate::affect::Spray).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Fan {
    /// The middle of the wedge, of any length but zero.
    pub direction: Vec2,
    /// The widest angle to either side, in radians: from 0, a jet, to π, every direction.
    pub angle: f32,
    /// Units a second.
    pub speed: Spread<f32>,
}

impl Fan {
    /// A fan within `angle` radians of `direction`, at a constant speed or a range of them.
    pub fn new(direction: impl Into<Vec2>, angle: f32, speed: impl Into<Spread<f32>>) -> Self {
        Self { direction: direction.into(), angle, speed: speed.into() }
    }
}

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for Fan {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let ahead = unit(self.direction.extend(0.0));
        let (sin, cos) = Spread::Range(-self.angle, self.angle).sample(p).sin_cos();
        let speed = self.speed.sample(p);
        p.set::<Vel>((cos * ahead + sin * Vec3::Z.cross(ahead)) * speed);
    }

    fn check(&self) -> Result<(), Error> {
        check::direction("the fan's direction", self.direction.extend(0.0))?;
        check::half_turn("the fan's angle", self.angle)?;
        self.speed.check("the fan's speed")
    }
}
