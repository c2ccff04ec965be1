//! Velocity within a flat wedge.

use crate::affect::Spread;
use crate::affect::basis::unit;
use crate::parts::Vel;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::{Vec2, Vec3};

/// Sets [`Vel`] to a uniform random direction in a wedge of the xy plane, times a speed. It is the 2D form of
/// [`Spray`](crate::affect::Spray).
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[piece(needs(Vel), rust = "Fan::new({direction}, {angle}, {speed})")]
pub struct Fan {
    /// The middle of the wedge. It can have any length except zero.
    #[param(direction, default = [0.0, 1.0])]
    pub direction: Vec2,
    /// The maximum angle to either side, in radians, from 0 to π. At 0 there is one direction, and π gives every
    /// direction.
    #[param(half_turn, degrees, default)]
    pub angle: f32,
    /// Units per second.
    pub speed: Spread<f32>,
}

impl Fan {
    /// A fan within `angle` radians of `direction`, at a constant speed or a range of speeds.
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
        self.check_params()
    }
}
