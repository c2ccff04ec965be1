//! A ball, or its skin.

use super::options::options;
use crate::affect::Solid;
use crate::lanes::{Float, Operand};
use crate::parts::Pos;
use crate::{Affector, Batch, Error, Has, Lanes, Particle, inline_lanes};
use glam::Vec3;

/// Sets [`Pos`] uniformly within a sphere. The normal points away from the centre.
///
/// It is also a [`Solid`], to collide with or to kill in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
pub struct Sphere {
    /// Its centre.
    pub center: Vec3,
    /// Zero or more.
    pub radius: f32,
    /// Whether births are only on its skin.
    pub surface: bool,
}

options!(Sphere, center);

impl Sphere {
    /// A solid sphere at the origin.
    pub fn new(radius: f32) -> Self {
        Self { center: Vec3::ZERO, radius, surface: false }
    }
}

/// A number in `0.0..1.0` whose cube is uniform, as the largest of three draws is.
#[inline_lanes]
pub(super) fn random_cube_root<P: Particle, L: Lanes>(p: &mut Batch<P, L>) -> Float<L> {
    p.random().max(p.random()).max(p.random())
}

/// The distance from the centre of a uniform point in a ball, or on it.
#[inline_lanes]
pub(super) fn random_reach<P: Particle, L: Lanes>(p: &mut Batch<P, L>, radius: f32, surface: bool) -> Float<L> {
    let share = random_cube_root(p);
    surface.widen(p.lanes).select(share.literal(1.0), share) * radius
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Sphere {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let (normal, reach) = (p.random_on_sphere(), random_reach(p, self.radius, self.surface));
        p.set::<Pos>(self.center + normal * reach);
        p.set_normal(normal);
    }

    fn check(&self) -> Result<(), Error> {
        self.validate()
    }
}
