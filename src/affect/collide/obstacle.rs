//! What a collider can hold: a solid, or the game's ray query.
//!
//! With one impl of `Affector` for both, the compiler can say why a ray query does not run on the GPU.
#![allow(missing_debug_implementations)]

use super::Solid;
use super::sweep::{Obstacles, Response, sweep};
use crate::affect::CpuOnly;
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

    fn collide<P: Has<Pos> + Has<Vel>, L: Lanes>(&self, response: Response, p: &mut Batch<P, L>);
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

    fn collide<P: Has<Pos> + Has<Vel>, L: Lanes>(&self, response: Response, p: &mut Batch<P, L>) {
        // Tiny coordinates would give a thin wall a tiny margin, which the error of a sudden long stride could cross.
        let extent = self.half_extent();
        let size = extent.max(Vec3::splat(extent.max_element().min(1.0)));
        let obstacles = Obstacles { alone: self.is_convex(), size };
        sweep(p, response, obstacles, |segment| self.may_obstruct(segment), |segment| self.obstruct(segment));
    }

    fn check(&self) -> Result<(), Error> {
        self.validate()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.translate(-origin);
    }
}
