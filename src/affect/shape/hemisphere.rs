//! Half a ball, or a dome.

use super::options::options;
use super::sphere::random_distance;
use crate::affect::basis::Basis;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Sets [`Pos`] uniformly within half a sphere. The normal points away from the centre.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos), rust = "Hemisphere::new({radius})")]
pub struct Hemisphere {
    /// The centre of its flat side.
    #[param(default, method = "at", label = "the hemisphere's centre")]
    pub center: Vec3,
    /// The direction from there to the top of its dome.
    #[param(direction, default = Vec3::Y)]
    pub facing: Vec3,
    /// Zero or more.
    #[param(non_negative, default = 1.0)]
    pub radius: f32,
    /// Whether births are only on its dome.
    #[param(default)]
    pub surface: bool,
}

options!(Hemisphere, center, facing);

impl Hemisphere {
    /// The upper half of a solid sphere at the origin.
    pub fn new(radius: f32) -> Self {
        Self { center: Vec3::ZERO, facing: Vec3::Y, radius, surface: false }
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Hemisphere {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let upright = p.random_on_cap(p.splat(1.0));
        let normal = Basis::around(self.facing).vector(upright.truncate(), upright.z);
        let distance = random_distance(p, self.radius, self.surface);
        p.set::<Pos>(self.center + normal * distance);
        p.set_normal(normal);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
