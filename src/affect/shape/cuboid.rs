//! A box or a rectangle.

use super::options::options;
use crate::affect::basis::rotate;
use crate::lanes::Float3;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::{Mat3, Quat, Vec3, Vec3Swizzles};

/// Sets [`Pos`] uniformly within a box. If one side is zero, it is a rectangle.
///
/// The normal is the box's own +y. With `surface`, it points out of the face instead.
///
/// A cuboid is also a [`Solid`](crate::affect::Solid), so it can be a collider or a kill volume.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos), rust = "Cuboid::new({size})")]
pub struct Cuboid {
    /// Its centre.
    #[param(position, default, method = "at", label = "the cuboid's centre")]
    pub center: Vec3,
    /// The lengths of its sides, zero or more.
    #[param(non_negative)]
    pub size: Vec3,
    /// Its rotation about its centre.
    #[param(default, method = "rotated")]
    pub rotation: Quat,
    /// Whether births are only on its faces, or on the outline of a rectangle.
    #[param(default)]
    pub surface: bool,
}

options!(Cuboid, center);

impl Cuboid {
    /// A solid box centred on the origin, with sides of these lengths.
    pub fn new(size: impl Into<Vec3>) -> Self {
        Self { center: Vec3::ZERO, size: size.into(), rotation: Quat::IDENTITY, surface: false }
    }

    /// The same box, rotated about its centre.
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The area of the faces across each axis. For a rectangle, that is the length of its edges.
    #[inline(always)]
    fn face_areas(&self) -> Vec3 {
        let flat = self.size.cmpeq(Vec3::ZERO);
        let sides = Vec3::select(flat, Vec3::ONE, self.size);
        Vec3::select(flat, Vec3::ZERO, sides.yzx() * sides.zxy())
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Cuboid {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let areas = self.face_areas();
        let chosen = p.random() * areas.element_sum();
        let side = p.random();
        let x = chosen.lt(areas.x);
        let z = chosen.ge(areas.x + areas.y);
        let zero = side.literal(0.0);
        let half = side.literal(0.5);
        let side = (side - side.literal(0.5)).signum();
        let face = Float3::new(x.select(side, zero), (x | z).select(zero, side), z.select(side, zero));

        let surface = p.flag(self.surface);
        let inside = Float3::new(p.random(), p.random(), p.random()) - half;
        let on_face = inside - inside * face.abs() + face * half;
        let rotation = Mat3::from_quat(self.rotation);
        p.set::<Pos>(self.center + rotate(rotation, surface.select(on_face, inside) * self.size));
        p.set_normal(surface.select(rotate(rotation, face), rotation.y_axis));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
