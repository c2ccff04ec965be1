//! What colliders and kill volumes are made of.

use super::segment::Segment;
use crate::lanes::{Float3, Mask};
use crate::{Error, Lanes, inline_lanes};
use glam::Vec3;

/// A region of the world: a [`Plane`](crate::affect::Plane), a [`Sphere`](crate::affect::Sphere), a
/// [`Cuboid`](crate::affect::Cuboid), or the union of the solids in an array, a `Vec` or a tuple.
///
/// A shape's `surface` option affects only births. As a solid, the shape is always filled.
///
/// To write your own, say which plane a path would enter it by. This one is an endless pipe along y:
///
/// ```
/// use motes::affect::{Segment, Solid};
/// use motes::prelude::*;
///
/// #[derive(Clone)]
/// struct Pillar {
///     center: Vec3,
///     radius: f32,
/// }
///
/// #[inline_lanes]
/// impl Solid for Pillar {
///     fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
///         ((point - self.center) * vec3(1.0, 0.0, 1.0)).length().le(self.radius)
///     }
///
///     fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
///         let start = (segment.start - self.center) * vec3(1.0, 0.0, 1.0);
///         let heading = (segment.stride * vec3(1.0, 0.0, 1.0)).normalize_or_zero();
///         let to_closest = -start.dot(heading);
///         let half_chord_squared = self.radius * self.radius - (start + heading * to_closest).length_squared();
///         let to_entry = (to_closest - half_chord_squared.max(0.0).sqrt()).max(0.0);
///         let normal = (start + heading * to_entry).normalize_or(Vec3::X);
///         segment.test(half_chord_squared.ge(0.0), segment.flat(normal, start.dot(normal) - self.radius));
///     }
///
///     fn half_extent(&self) -> Vec3 {
///         Vec3::splat(self.radius)
///     }
///
///     fn translate(&mut self, by: Vec3) {
///         self.center += by;
///     }
/// }
///
/// let pillar = Collide::new(Pillar { center: Vec3::ZERO, radius: 1.0 }).bounce(1.0);
/// let mut balls = System::<Parts![Pos, Vel]>::builder(1).on_update((Advance, pillar)).build()?;
/// balls.push(parts![Pos(Vec3::X * 3.0), Vel(Vec3::X * -100.0)])?;
/// balls.step(0.1)?;
/// assert!(balls.get(0).unwrap().get::<Pos>().abs_diff_eq(Vec3::X * 9.0, 1e-3));
/// # Ok::<(), motes::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a solid",
    note = "a solid is a `Plane`, a `Sphere`, a `Cuboid`, or an array or tuple of them"
)]
pub trait Solid: Clone + Send + Sync + 'static {
    /// Whether each particle's `point` is inside it, or on its boundary.
    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L>;

    /// Gives [`Segment::test`] the surface by which each particle's path would enter it.
    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>);

    /// Half the size of the box around it, from which rounding errors are estimated. It is zero for a plane.
    fn half_extent(&self) -> Vec3;

    /// Moves it, when the origin of the world is shifted.
    fn translate(&mut self, by: Vec3);

    /// Whether it is one convex solid. A particle can then hit it only once in a step, which is quicker to follow.
    #[inline(always)]
    fn is_convex(&self) -> bool {
        false
    }

    /// Returns an error if a parameter is invalid.
    fn validate(&self) -> Result<(), Error> {
        Ok(())
    }
}

/// Implements `Solid` for a type that can be indexed as a slice of solids.
macro_rules! list_of_solids {
    ($list:ty, $($declared:tt)*) => {
        #[inline_lanes]
        impl<$($declared)*> Solid for $list {
            fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
                let mut inside = Mask::constant(point.x.0, false);
                for solid in &self[..] {
                    inside |= solid.contains(point);
                }
                inside
            }

            fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
                for solid in &self[..] {
                    solid.obstruct(segment);
                }
            }

            fn is_convex(&self) -> bool {
                matches!(&self[..], [only] if only.is_convex())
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
    };
}

list_of_solids!([S; N], S: Solid, const N: usize);
// On the GPU, tuning the length of a `Vec` builds a new shader.
list_of_solids!(Vec<S>, S: Solid);

macro_rules! impl_tuple {
    ($($solid:ident $index:tt),*) => {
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
