//! What a collider can hold: a solid, or the game's ray query.
//!
//! With one impl of `Affector` for both, the compiler can say why a ray query does not run on the GPU.
#![allow(missing_debug_implementations)]

use super::Solid;
use super::resting::Resting;
use super::sweep::{Obstacles, Response, path_behind, sweep};
use crate::affect::CpuOnly;
use crate::lanes::Mask;
use crate::parts::{Pos, Vel};
use crate::{Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a solid",
    note = "a collider holds a solid such as a `Plane` or a `Sphere`, an array or tuple of them, `Rays` or `SceneDepth`"
)]
pub trait Obstacle: Clone + Send + Sync + 'static {
    /// [`LaneCode`] or [`PlainRust`].
    type Code;
    /// Whether it can keep particles away by their radius.
    const TAKES_RADIUS: bool = false;
    /// See [`Solid::HAS_QUICK_TEST`].
    const HAS_QUICK_TEST: bool = false;

    fn collide<P: Has<Pos> + Has<Vel>, L: Lanes>(&self, response: Response, p: &mut Batch<P, L>);
    /// Keeps resting particles in their places, and returns the others that `collide` may change.
    #[inline(always)]
    fn select<P: Has<Pos> + Has<Vel>, L: Lanes>(&self, _: Response, p: &mut Batch<P, L>) -> Mask<L> {
        Mask::constant(p.lanes, true)
    }
    /// See [`Solid::has_quick_test`].
    #[inline(always)]
    fn has_quick_test(&self) -> bool {
        false
    }
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }
    fn shift_origin(&mut self, _: Vec3) {}
}

pub enum LaneCode {}
pub enum PlainRust {}

pub trait RunsOn<On> {}
impl<On> RunsOn<On> for LaneCode {}
impl<On: CpuOnly> RunsOn<On> for PlainRust {}

#[inline_lanes]
impl<S: Solid> Obstacle for S {
    type Code = LaneCode;
    const TAKES_RADIUS: bool = true;
    const HAS_QUICK_TEST: bool = S::HAS_QUICK_TEST;

    fn collide<P: Has<Pos> + Has<Vel>, L: Lanes>(&self, response: Response, p: &mut Batch<P, L>) {
        sweep(p, response, as_obstacles(self), |segment| self.obstruct(segment));
    }

    fn select<P: Has<Pos> + Has<Vel>, L: Lanes>(&self, response: Response, p: &mut Batch<P, L>) -> Mask<L> {
        let mut segment = path_behind(p, response.radius, as_obstacles(self)).segment;
        let mut resting = Resting::new(p, &segment, response);
        let is_near = self.quick_test(&mut segment, &mut resting);
        resting.hold(p, &segment, is_near);
        is_near
    }

    fn has_quick_test(&self) -> bool {
        Solid::has_quick_test(self)
    }

    fn check(&self) -> Result<(), Error> {
        self.validate()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.translate(-origin);
    }
}

#[inline(always)]
fn as_obstacles(solid: &impl Solid) -> Obstacles {
    // Tiny coordinates would give a thin wall a tiny margin, which the error of a sudden long stride could cross.
    let extent = solid.half_extent();
    Obstacles { alone: solid.is_convex(), size: extent.max(Vec3::splat(extent.max_element().min(1.0))) }
}
