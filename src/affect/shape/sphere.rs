//! A ball, or its surface.

use super::options::options;
use crate::lanes::Float;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Particle, inline_lanes};
use glam::Vec3;

/// Sets [`Pos`] uniformly within a sphere. The normal points away from the centre.
///
/// A sphere is also a [`Solid`](crate::affect::Solid), so it can be a collider or a kill volume.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos), rust = "Sphere::new({radius})")]
pub struct Sphere {
    /// Its centre.
    #[param(position, default, method = "at", label = "the sphere's centre")]
    pub center: Vec3,
    /// Zero or more.
    #[param(non_negative, default = 1.0)]
    pub radius: f32,
    /// Whether births are only on its surface.
    #[param(default)]
    pub surface: bool,
}

options!(Sphere, center);

impl Sphere {
    /// A solid sphere at the origin.
    pub fn new(radius: f32) -> Self {
        Self { center: Vec3::ZERO, radius, surface: false }
    }
}

/// A random number in `0.0..1.0` whose cube is uniform. The largest of three uniform samples has that distribution.
#[inline_lanes]
pub(super) fn random_cube_root<P: Particle, L: Lanes>(p: &mut Batch<P, L>) -> Float<L> {
    p.random().max(p.random()).max(p.random())
}

/// The distance from the centre to a uniform random point in a ball, or on its surface.
#[inline_lanes]
pub(super) fn random_distance<P: Particle, L: Lanes>(p: &mut Batch<P, L>, radius: f32, surface: bool) -> Float<L> {
    let fraction = random_cube_root(p);
    p.flag(surface).select(fraction.literal(1.0), fraction) * radius
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Sphere {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let normal = p.random_on_sphere();
        let distance = random_distance(p, self.radius, self.surface);
        p.set::<Pos>(self.center + normal * distance);
        p.set_normal(normal);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
