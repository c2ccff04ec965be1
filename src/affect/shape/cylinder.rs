//! A rod or a tube.

use super::disc::random_distance;
use super::options::options;
use crate::affect::basis::Basis;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};
use glam::Vec3;

/// Sets [`Pos`] uniformly within a cylinder. The normal points away from the axis.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos), rust = "Cylinder::tube({inner_radius}, {radius}, {height})")]
pub struct Cylinder {
    /// The middle of its axis.
    #[param(default, method = "at", label = "the cylinder's centre")]
    pub center: Vec3,
    /// The direction of its axis.
    #[param(direction, default = Vec3::Y)]
    pub facing: Vec3,
    /// Zero or more.
    #[param(non_negative, default = 1.0)]
    pub radius: f32,
    /// The radius of the hole in a tube, from zero to `radius`.
    #[param(non_negative, default)]
    pub inner_radius: f32,
    /// Its length along the axis, zero or more.
    #[param(non_negative, default = 1.0)]
    pub height: f32,
    /// Whether births are only on its curved outer side. The ends are left open.
    #[param(default)]
    pub surface: bool,
}

options!(Cylinder, center, facing);

impl Cylinder {
    /// A solid upright cylinder, centred on the origin.
    pub fn new(radius: f32, height: f32) -> Self {
        Self { center: Vec3::ZERO, facing: Vec3::Y, radius, inner_radius: 0.0, height, surface: false }
    }

    /// A tube: a cylinder with a hole along its axis.
    pub fn tube(inner_radius: f32, radius: f32, height: f32) -> Self {
        Self { inner_radius, ..Self::new(radius, height) }
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Cylinder {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let basis = Basis::around(self.facing);
        let outward = basis.flat(p.random_on_circle());
        let span = basis.axis * self.height;
        let on_axis = self.center - span * 0.5 + span * p.random();
        let distance = random_distance(p, self.inner_radius, self.radius, self.surface);
        p.set::<Pos>(on_axis + outward * distance);
        p.set_normal(outward);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()?;
        check::range("the cylinder's radii", &(self.inner_radius..self.radius))
    }
}
