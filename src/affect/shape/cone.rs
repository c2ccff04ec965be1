//! A solid cone, or a funnel.

use super::disc::random_distance;
use super::options::options;
use crate::affect::basis::{Basis, unit};
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::{Vec3, vec3};

/// Sets [`Pos`] uniformly within a cone. The normal is that of the sloping side.
///
/// For velocities in a cone, see [`Spray`](crate::affect::Spray).
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos), rust = "Cone::new({radius}, {height})")]
pub struct Cone {
    /// Its tip.
    #[param(default, method = "at")]
    pub apex: Vec3,
    /// The direction in which it widens.
    #[param(direction, default = Vec3::Y)]
    pub facing: Vec3,
    /// The radius of its wide end, zero or more.
    #[param(non_negative, default = 1.0)]
    pub radius: f32,
    /// Its length along the axis, zero or more.
    #[param(non_negative, default = 1.0)]
    pub height: f32,
    /// Whether births are only on its sloping side. The wide end is left open.
    #[param(default)]
    pub surface: bool,
}

options!(Cone, apex, facing);

impl Cone {
    /// A solid cone with its tip at the origin. It widens along +y.
    pub fn new(radius: f32, height: f32) -> Self {
        Self { apex: Vec3::ZERO, facing: Vec3::Y, radius, height, surface: false }
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Cone {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        // A slice's circumference is proportional to its distance from the apex, like the density of the larger of two
        // samples. Its area is proportional to the square, like the density of the largest of three.
        let max_of_two = p.random().max(p.random());
        let third = p.random();
        let fraction = p.flag(self.surface).select(max_of_two, max_of_two.max(third));
        let basis = Basis::around(self.facing);
        let around = p.random_on_circle();
        let distance = random_distance(p, 0.0, self.radius, self.surface);
        p.set::<Pos>(self.apex + basis.vector(around * distance, p.splat(self.height)) * fraction);

        let slope = unit(vec3(self.height, -self.radius, 0.0));
        p.set_normal(basis.vector(around * slope.x, p.splat(slope.y)));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
