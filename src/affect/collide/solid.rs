//! What colliders and kill volumes are made of.

use super::resting::Resting;
use super::segment::Segment;
use crate::lanes::{Float3, Mask};
use crate::{Error, Lanes, check, inline_lanes};
use glam::Vec3;

/// A region of the world, or the union of the solids in an array, a `Vec`, a tuple or [`Solids`](super::Solids).
///
/// The stock ones are [`Plane`](super::Plane), [`Sphere`](crate::affect::Sphere), [`Cuboid`](crate::affect::Cuboid),
/// [`Capsule`](super::Capsule), [`HeightField`](super::HeightField) and [`DistanceField`](super::DistanceField).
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
    note = "a solid is a `Plane`, a `Sphere`, a `Cuboid`, a `Capsule`, a field, or an array or tuple of them"
)]
pub trait Solid: Clone + Send + Sync + 'static {
    /// Whether it has a quick [`may_obstruct`](Self::may_obstruct) of its own.
    /// On the CPU, a collider then calls that first, and tests only the particles that it selects.
    /// A solid that holds a field should forward both.
    const HAS_QUICK_TEST: bool = false;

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

    /// Narrows `HAS_QUICK_TEST`, for a solid whose kind is chosen at run time.
    #[doc(hidden)]
    #[inline(always)]
    fn has_quick_test(&self) -> bool {
        Self::HAS_QUICK_TEST
    }

    /// The particles for which [`obstruct`](Self::obstruct) may find a surface. It records no contact.
    #[inline(always)]
    fn may_obstruct<L: Lanes>(&self, segment: &mut Segment<L>) -> Mask<L> {
        let mut trial = *segment;
        self.obstruct(&mut trial);
        trial.found
    }

    /// Like [`may_obstruct`](Self::may_obstruct), but it can give the surface under each particle to [`Resting::test`].
    ///
    /// The particles that rest on it then stay in their places, and are not passed to [`obstruct`](Self::obstruct).
    /// Keep the default in a solid that moves, or that changes the segment for another solid.
    #[inline(always)]
    fn quick_test<L: Lanes>(&self, segment: &mut Segment<L>, resting: &mut Resting<L>) -> Mask<L> {
        resting.on_either_path(segment, |path| self.may_obstruct(path))
    }

    /// Returns an error if a parameter is invalid.
    fn validate(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The same solid, moving at `velocity`, so that it sweeps and pushes particles.
    fn moving(self, velocity: impl Into<Vec3>) -> Moving<Self> {
        Moving { solid: self, velocity: velocity.into() }
    }
}

/// A solid that hits every particle in its way at any speed, and passes its velocity on. [`Solid::moving`] makes one.
///
/// It does not move by itself. Before each frame, put `solid` where it is at the end of that frame, and set the
/// velocity that brings it there. [`move_by`](Self::move_by) does both.
///
/// ```
/// use motes::affect::{Moving, Solid};
/// use motes::prelude::*;
///
/// let bat = Collide::new(Sphere::new(0.5).at([-5.0, 0.0, 0.0]).moving(Vec3::ZERO)).bounce(1.0);
/// let mut dust = System::<Parts![Pos, Vel]>::builder(1).on_update((Advance, bat)).build()?;
/// dust.push(parts![Pos(Vec3::ZERO), Vel(Vec3::ZERO)])?;
/// dust.tune(|bat: &mut Collide<Moving<Sphere>>| bat.solid.move_by(Vec3::X * 10.0, 0.1))?;
/// dust.step(0.1)?;
/// assert!(dust.get(0).unwrap().get::<Vel>().abs_diff_eq(Vec3::X * 200.0, 1e-3));
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Moving<S> {
    /// The solid, where it is at the end of the frame.
    pub solid: S,
    /// Its velocity through the frame, in units per second of the system's time.
    pub velocity: Vec3,
}

impl<S: Solid> Moving<S> {
    /// Moves it by `offset`, in a frame that lasts `seconds`. If no time passes, it jumps.
    pub fn move_by(&mut self, offset: impl Into<Vec3>, seconds: f32) {
        let offset = offset.into();
        self.solid.translate(offset);
        self.velocity = if seconds > 0.0 { offset / seconds } else { Vec3::ZERO };
    }
}

#[inline_lanes]
impl<S: Solid> Solid for Moving<S> {
    const HAS_QUICK_TEST: bool = S::HAS_QUICK_TEST;

    fn contains<L: Lanes>(&self, point: Float3<L>) -> Mask<L> {
        self.solid.contains(point)
    }

    fn obstruct<L: Lanes>(&self, segment: &mut Segment<L>) {
        segment.seen_by(Some(self.velocity), |segment| self.solid.obstruct(segment));
    }

    fn may_obstruct<L: Lanes>(&self, segment: &mut Segment<L>) -> Mask<L> {
        segment.seen_by(Some(self.velocity), |segment| self.solid.may_obstruct(segment))
    }

    fn has_quick_test(&self) -> bool {
        self.solid.has_quick_test()
    }

    fn is_convex(&self) -> bool {
        self.solid.is_convex()
    }

    fn half_extent(&self) -> Vec3 {
        self.solid.half_extent()
    }

    fn validate(&self) -> Result<(), Error> {
        check::finite("a solid's velocity", self.velocity)?;
        self.solid.validate()
    }

    fn translate(&mut self, by: Vec3) {
        self.solid.translate(by);
    }
}
