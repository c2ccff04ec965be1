//! An ellipse, or an arc of one.

use super::options::options;
use crate::affect::Spread;
use crate::lanes::Float3;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::{Vec2, Vec3};

/// Sets [`Pos`] uniformly within an ellipse in the xy plane.
///
/// It is a circle that has been stretched. The angles and the normal are those of that circle, so births on its edge
/// are denser at the sharp ends.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos), rust = "Ellipse::new({radii})")]
pub struct Ellipse {
    /// Its centre.
    #[param(default, method = "at", label = "the ellipse's centre")]
    pub center: Vec3,
    /// Half its width and half its height, zero or more.
    #[param(non_negative)]
    pub radii: Vec2,
    /// The angles at which particles are born, in radians anticlockwise from +x. The default is all of them.
    #[param(degrees)]
    pub arc: Option<Spread<f32>>,
    /// Whether births are only on its edge.
    #[param(default)]
    pub surface: bool,
}

options!(Ellipse, center);

impl Ellipse {
    /// A whole ellipse at the origin.
    pub fn new(radii: impl Into<Vec2>) -> Self {
        Self { center: Vec3::ZERO, radii: radii.into(), arc: None, surface: false }
    }

    /// The part of it that lies between two angles.
    pub fn arc(self, angles: impl Into<Spread<f32>>) -> Self {
        Self { arc: Some(angles.into()), ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Ellipse {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let (sin, cos) = self.arc.unwrap_or(Spread::Range(0.0, std::f32::consts::TAU)).sample(p).sin_cos();
        let outward = Float3::new(cos, sin, cos.literal(0.0));
        let inside = p.random().sqrt();
        let distance = p.flag(self.surface).select(inside.literal(1.0), inside);
        p.set::<Pos>(self.center + outward * distance * self.radii.extend(0.0));
        p.set_normal(outward);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
