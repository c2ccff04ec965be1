//! A disc, a ring or a circle.

use super::options::options;
use crate::affect::basis::Basis;
use crate::lanes::Float;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Particle, check, inline_lanes};
use glam::Vec3;

/// Sets [`Pos`] uniformly on a disc or a ring. For 2D, face it along z.
///
/// The normal is the direction that the disc faces. With `surface`, it points away from the centre instead.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos), rust = "Disc::ring({inner_radius}, {radius})")]
pub struct Disc {
    /// Its centre.
    #[param(default, method = "at", label = "the disc's centre")]
    pub center: Vec3,
    /// The direction at right angles to it.
    #[param(direction, default = Vec3::Y)]
    pub facing: Vec3,
    /// Zero or more.
    #[param(non_negative, default = 1.0)]
    pub radius: f32,
    /// The radius of the hole in a ring, from zero to `radius`.
    #[param(non_negative, default)]
    pub inner_radius: f32,
    /// Whether births are only on its outer edge.
    #[param(default)]
    pub surface: bool,
}

options!(Disc, center, facing);

impl Disc {
    /// A disc at the origin that faces +y.
    pub fn new(radius: f32) -> Self {
        Self::ring(0.0, radius)
    }

    /// A disc with a hole.
    pub fn ring(inner_radius: f32, radius: f32) -> Self {
        Self { center: Vec3::ZERO, facing: Vec3::Y, radius, inner_radius, surface: false }
    }
}

/// The distance from the centre to a uniform random point on a ring, or on its outer edge.
#[inline_lanes]
pub(super) fn random_distance<P: Particle, L: Lanes>(
    p: &mut Batch<P, L>,
    inner: f32,
    outer: f32,
    surface: bool,
) -> Float<L> {
    let inner = if surface { outer } else { inner };
    (inner * inner + p.random() * (outer * outer - inner * inner)).sqrt()
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Disc {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let basis = Basis::around(self.facing);
        let outward = basis.flat(p.random_on_circle());
        let distance = random_distance(p, self.inner_radius, self.radius, self.surface);
        p.set::<Pos>(self.center + outward * distance);
        p.set_normal(p.flag(self.surface).select(outward, basis.axis));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()?;
        check::range("the disc's radii", &(self.inner_radius..self.radius))
    }
}
