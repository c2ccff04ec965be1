//! What colliders and kill volumes are made of.

use super::segment::Segment;
use crate::lanes::{Float3, Mask};
use crate::{Error, Lanes, Sealed, inline_lanes};
use glam::Vec3;

/// A region of the world: a [`Plane`](crate::affect::Plane), a [`Sphere`](crate::affect::Sphere), a
/// [`Cuboid`](crate::affect::Cuboid), or an array or tuple of solids. An array or tuple is the union of its solids.
///
/// A shape's `surface` option affects only births. As a solid, the shape is always filled.
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a solid",
    note = "a solid is a `Plane`, a `Sphere`, a `Cuboid`, or an array or tuple of them"
)]
pub trait Solid: Clone + Send + Sync + Sealed + 'static {
    /// Whether each particle's `point` is inside it, or on its boundary.
    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L>;

    /// Whether it is one convex solid, and not a union.
    #[doc(hidden)]
    const IS_CONVEX: bool = false;
    /// Half the size of the box around it. For a union this is the largest among its solids, and for a plane zero.
    #[doc(hidden)]
    fn half_extent(&self) -> Vec3;
    /// Tests `segment` against the surface that it would hit.
    #[doc(hidden)]
    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>);
    #[doc(hidden)]
    fn validate(&self) -> Result<(), Error>;
    #[doc(hidden)]
    fn translate(&mut self, by: Vec3);
}

impl<S: Solid, const N: usize> Sealed for [S; N] {}

#[inline_lanes]
impl<S: Solid, const N: usize> Solid for [S; N] {
    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        let mut inside = Mask::constant(point.x.0, false);
        for solid in self {
            inside |= solid.contains(point);
        }
        inside
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        for solid in self {
            solid.obstruct(segment);
        }
    }

    fn half_extent(&self) -> Vec3 {
        self.iter().fold(Vec3::ZERO, |largest, solid| largest.max(solid.half_extent()))
    }

    fn validate(&self) -> Result<(), Error> {
        self.iter().try_for_each(S::validate)
    }

    fn translate(&mut self, by: Vec3) {
        self.iter_mut().for_each(|solid| solid.translate(by));
    }
}

macro_rules! impl_tuple {
    ($($solid:ident $index:tt),*) => {
        impl<$($solid: Solid),*> Sealed for ($($solid,)*) {}

        #[inline_lanes]
        impl<$($solid: Solid),*> Solid for ($($solid,)*) {
            fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
                $(self.$index.contains(point))|*
            }

            fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
                $(self.$index.obstruct(segment);)*
            }

            fn half_extent(&self) -> Vec3 {
                Vec3::ZERO$(.max(self.$index.half_extent()))*
            }

            fn validate(&self) -> Result<(), Error> {
                $(self.$index.validate()?;)*
                Ok(())
            }

            fn translate(&mut self, by: Vec3) {
                $(self.$index.translate(by);)*
            }
        }
    };
}

impl_tuple!(A 0, B 1);
impl_tuple!(A 0, B 1, C 2);
impl_tuple!(A 0, B 1, C 2, D 3);
