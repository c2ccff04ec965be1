//! Bouncing, sliding and resting.

use super::obstacle::{Obstacle, RunsOn};
use super::sweep::Response;
use crate::affect::affector::Runner;
use crate::affect::kernel::{Kernel, SparseKernel};
use crate::lanes::Mask;
use crate::parts::{Life, Pos, Size, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Parts, check, inline_lanes};
use glam::Vec3;

/// Keeps particles out of a [`Solid`](super::Solid), or out of the game's own world with [`Rays`](crate::affect::Rays).
///
/// Put it directly after [`Advance`](crate::affect::Advance). It tests the particle's whole path in the step, so a fast
/// particle cannot pass through a solid.
///
/// A particle that hits bounces, and moves on for the rest of the step. It raises
/// [`Collision`](crate::affect::EventKind::Collision) with the point, the normal and the time of the impact.
/// A particle that slides or rests raises no event.
///
/// Give solids that are close together to one `Collide`, as a tuple or an array, so that the nearest is hit first.
///
/// ```
/// use motes::prelude::*;
///
/// let ground = Collide::new(Plane::GROUND).bounce(0.5);
/// let mut hail = System::<Parts![Pos, Vel]>::builder(1).on_update((Advance, ground)).build()?;
/// hail.push(parts![Pos(Vec3::Y), Vel(vec3(0.0, -30.0, 0.0))])?;
/// hail.step(0.05)?;
/// let stone = hail.get(0).unwrap();
/// assert!(stone.get::<Pos>().abs_diff_eq(Vec3::Y * 0.25, 1e-4));
/// assert_eq!(stone.get::<Vel>(), Vec3::Y * 15.0);
/// # Ok::<(), motes::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos, Vel), rust = "Collide::new({solids})")]
pub struct Collide<S> {
    /// The obstacle, in world space.
    #[param(name = "solids")]
    pub solid: S,
    /// The fraction of the speed into the surface that is kept after a bounce, from 0 to 1.
    #[param(fraction, default = 0.5, label = "bounce")]
    pub bounce: f32,
    /// The Coulomb friction coefficient, zero or more. A particle does not slide on a slope with a smaller gradient.
    #[param(non_negative, default, label = "friction")]
    pub friction: f32,
    /// The maximum acceleration at which a particle can stay at rest, in units per second squared. Keep it above
    /// gravity, or bounces will lose their accuracy too.
    #[param(non_negative, default = 100.0, label = "the acceleration of rest")]
    pub rest: f32,
    /// Whether any contact kills the particle.
    #[param(default)]
    pub fatal: bool,
    /// A particle's radius, as a multiple of its `Size`. With 0 it is a point. The size of its material does not count.
    #[param(non_negative, default, since = 2, label = "the collision radius")]
    #[cfg_attr(feature = "serde", serde(default))]
    pub radius: f32,
}

impl<S> Collide<S> {
    /// A collider with a bounce of 0.5, no friction and a `rest` of 100.
    pub fn new(solid: S) -> Self {
        Self { solid, bounce: 0.5, friction: 0.0, rest: 100.0, fatal: false, radius: 0.0 }
    }

    /// The same collider with another [`bounce`](#structfield.bounce).
    pub fn bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// The same collider with another [`friction`](#structfield.friction).
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// The same collider with another [`rest`](#structfield.rest), for a world measured in pixels or centimetres.
    pub fn rest(self, rest: f32) -> Self {
        Self { rest, ..self }
    }

    /// The same collider with another [`radius`](#structfield.radius). Only solids can have one.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// The same collider, killing particles where they touch it.
    pub fn fatal(self) -> Self {
        Self { fatal: true, ..self }
    }

    #[inline(always)]
    fn response(&self) -> Response {
        let Self { bounce, friction, rest, fatal, radius, .. } = *self;
        Response { bounce, friction, rest, fatal, radius }
    }
}

#[inline_lanes]
impl<S: Obstacle<Code: RunsOn<On>>, P: Has<Pos> + Has<Vel>, On> Affector<P, On> for Collide<S> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        if const { S::HAS_QUICK_TEST && L::BRANCHES } {
            let is_near = if self.solid.has_quick_test() { self.select(p) } else { p.flag(true) };
            if is_near.any() {
                p.when(is_near, |p| self.solid.collide(self.response(), p));
            }
        } else {
            self.solid.collide(self.response(), p);
        }
    }

    fn fuse_after<'a, K: Kernel<P, On>, R: Runner<P, On>>(
        &'a self,
        pending: K,
        runner: &mut R,
    ) -> impl Kernel<P, On> + use<'a, S, P, On, K, R> {
        if const { !S::HAS_QUICK_TEST } {
            return Remaining(Some(InPlace(pending, self)));
        }
        match self.solid.has_quick_test() {
            true => runner.run_sparse(pending, self),
            false => runner.run_kernel(InPlace(pending, self)),
        }
        Remaining(None)
    }

    fn check(&self) -> Result<(), Error> {
        check::fraction("bounce", self.bounce)?;
        check::non_negative("friction", self.friction)?;
        check::non_negative("the acceleration of rest", self.rest)?;
        check::non_negative("the collision radius", self.radius)?;
        if self.radius > 0.0 && !S::TAKES_RADIUS {
            return Err(Error::Unsupported { name: "a collision radius", needs: "solids to collide with" });
        }
        self.solid.check()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.solid.shift_origin(origin);
    }
}

#[inline_lanes]
impl<S: Obstacle, P: Has<Pos> + Has<Vel>> SparseKernel<P> for Collide<S> {
    type Used = Parts![Pos, Vel, Life, Size];

    fn select<L: Lanes>(&self, p: &mut Batch<P, L>) -> Mask<L> {
        self.solid.select(self.response(), p)
    }

    fn run<L: Lanes>(&self, p: &mut Batch<Self::Used, L>) {
        self.solid.collide(self.response(), p);
    }
}

/// A kernel, and then a collider on every particle.
struct InPlace<'a, K, S>(K, &'a Collide<S>);

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel>, On, K: Kernel<P, On>, S: Obstacle> Kernel<P, On> for InPlace<'_, K, S> {
    fn run<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        self.0.run(p);
        self.1.solid.collide(self.1.response(), p);
    }
}

/// What `fuse_after` leaves for the next loop. That is nothing if `S` has a quick test, because its loop has run.
struct Remaining<'a, K, S>(Option<InPlace<'a, K, S>>);

#[inline_lanes]
impl<P: Has<Pos> + Has<Vel>, On, K: Kernel<P, On>, S: Obstacle> Kernel<P, On> for Remaining<'_, K, S> {
    const EMPTY: bool = S::HAS_QUICK_TEST;

    fn run<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        if const { !S::HAS_QUICK_TEST }
            && let Some(kernel) = &self.0
        {
            kernel.run(p);
        }
    }
}
