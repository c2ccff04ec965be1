//! A particle's straight path through one step, and what surfaces do to it.
//!
//! A surface that the path starts on turns it at once, which is how particles slide and rest. One that it meets later
//! cuts it short, so the nearest wins, and the bounce comes last. Ending the step on the surface makes every hop slower
//! than the one before, so particles come to rest at any frame rate.
#![allow(missing_debug_implementations)]

use crate::affect::EventKind;
use crate::lanes::{Float, Float3, Mask, Uint};
use crate::layout::step_values::{Impact, Raised};
use crate::parts::{Pos, Vel};
use crate::{Batch, Has, Lanes, inline_lanes};

/// A few units in the last place of an `f32`, as a share of its size.
const ROUNDING: f32 = 1e-6;

/// A path that ends within this many times its slack of a surface has reached it. Were that no more than the next
/// step's slack, a particle could come to be on the surface without a hit, and be taken for one at rest.
const LANDING: f32 = 8.0;

/// The plane that touches a solid where a path meets it: the points whose dot product with `normal` is `level`.
#[derive(Clone, Copy)]
pub struct Surface<L: Lanes> {
    pub(super) normal: Float3<L>,
    pub(super) level: Float<L>,
}

#[inline_lanes]
impl<L: Lanes> Surface<L> {
    fn height(self, point: Float3<L>) -> Float<L> {
        point.dot(self.normal) - self.level
    }

    fn project(self, point: Float3<L>) -> Float3<L> {
        point - self.normal * self.height(point)
    }
}

/// How particles respond to a surface. These are the options of a `Collide`.
#[derive(Clone, Copy)]
pub struct Response {
    pub(super) bounce: f32,
    pub(super) friction: f32,
    pub(super) rest: f32,
    pub(super) fatal: bool,
}

pub struct Path<L: Lanes> {
    pub(super) start: Float3<L>,
    velocity: Float3<L>,
    seconds: Float<L>,
    /// The size of the path's coordinates, which sets their rounding error.
    magnitude: Float<L>,
    bounce: Float<L>,
    friction: Float<L>,
    /// The fastest that a particle which is already on a surface can press into it without bouncing.
    resting_speed: Float<L>,
    /// Which paths met anything, which of those hit it rather than rested on it, and which were cut short.
    met: Mask<L>,
    hit: Mask<L>,
    cut: Mask<L>,
    /// What was hit.
    surface: Surface<L>,
}

#[inline_lanes]
impl<L: Lanes> Path<L> {
    /// The path by which `Advance` brought each particle to where it is.
    pub(super) fn behind<P: Has<Pos> + Has<Vel>>(p: &Batch<P, L>, response: Response) -> Self {
        let (end, velocity, zero) = (p.get::<Pos>(), p.get::<Vel>(), p.dt().literal(0.0));
        // After a bounce off an earlier collider, the velocity no longer tells where the particle came from.
        let raised = p.step_value::<Raised>();
        let fresh = (raised & raised.literal(EventKind::Collision.bit())).eq(raised.literal(0));
        let seconds = fresh.select(p.dt(), zero);
        let (stride, none) = (velocity * seconds, Mask::constant(p.lanes, false));
        Self {
            start: end - stride,
            velocity,
            seconds,
            magnitude: (end.abs() + stride.abs()).max_element(),
            bounce: p.splat(response.bounce),
            friction: p.splat(response.friction),
            resting_speed: p.dt() * response.rest,
            met: none,
            hit: none,
            cut: none,
            surface: Surface { normal: p.normal(), level: zero },
        }
    }

    pub(super) fn lanes(&self) -> L {
        self.seconds.0
    }

    pub(super) fn stride(&self) -> Float3<L> {
        self.velocity * self.seconds
    }

    /// How far from a solid of this size a particle may seem to be, by rounding alone, when it is on it.
    pub(super) fn slack(&self, size: f32) -> Float<L> {
        (self.magnitude + size) * self.magnitude.literal(ROUNDING)
    }

    /// Meets `surface`, on the paths in `aimed` that reach it. Gives those that it turned.
    pub(super) fn meet(&mut self, aimed: Mask<L>, surface: Surface<L>, slack: Float<L>) -> Mask<L> {
        self.meet_within(aimed, surface, slack, slack)
    }

    /// A particle that slides straight on over a curved surface lifts off it a little, yet is still sliding.
    pub(super) fn meet_curved(&mut self, aimed: Mask<L>, surface: Surface<L>, slack: Float<L>, radius: f32) {
        let lift = self.stride().cross(surface.normal).length_squared() * radius.max(1e-12).recip();
        let gentle = (-self.velocity.dot(surface.normal)).le(self.resting_speed);
        self.meet_within(aimed, surface, slack, gentle.select(slack + lift, slack));
    }

    fn meet_within(&mut self, aimed: Mask<L>, surface: Surface<L>, slack: Float<L>, touch: Float<L>) -> Mask<L> {
        let zero = slack.literal(0.0);
        let (height, speed) = (surface.height(self.start), -self.velocity.dot(surface.normal));
        let lands = (height - speed * self.seconds).le(slack * slack.literal(LANDING));
        let reached = aimed & lands & (speed.gt(zero) | height.lt(zero));
        let (turned, cut) = (reached & height.le(touch), reached & height.gt(touch));
        let hit = cut | (turned & speed.gt(self.resting_speed));
        let rebound = self.rebound(surface.normal, hit.select(self.bounce, zero));

        self.start = turned.select(surface.project(self.start), self.start);
        self.velocity = turned.select(rebound, self.velocity);
        self.seconds = cut.select((height / speed).min(self.seconds), self.seconds);
        let newest = cut | (hit & !self.cut);
        self.surface.normal = newest.select(surface.normal, self.surface.normal);
        self.surface.level = newest.select(surface.level, self.surface.level);
        (self.met, self.hit, self.cut) = (self.met | reached, self.hit | hit, self.cut | cut);
        turned
    }

    /// The velocity after an impact. By Coulomb's law, friction takes speed in proportion to the push of the surface.
    fn rebound(&self, normal: Float3<L>, bounce: Float<L>) -> Float3<L> {
        let (outward, zero) = (self.velocity.dot(normal), bounce.literal(0.0));
        let inward = (-outward).max(zero);
        let sliding = self.velocity - normal * outward;
        let (speed, grip) = (sliding.length(), self.friction * (inward + inward * bounce));
        let kept = speed.gt(grip).select(zero.literal(1.0) - grip / speed, zero);
        sliding * kept + normal * (outward.max(zero) + inward * bounce)
    }

    /// Moves the particles to the ends of their paths.
    pub(super) fn follow<P: Has<Pos> + Has<Vel>>(self, p: &mut Batch<P, L>, fatal: bool) {
        let end = self.start + self.stride();
        let end = self.cut.select(self.surface.project(end), end);
        p.set_step_value::<Impact>(
            self.hit.select(p.get::<Vel>().dot(self.surface.normal).abs(), p.step_value::<Impact>()),
        );
        p.set::<Pos>(self.met.select(end, p.get::<Pos>()));
        p.set::<Vel>(self.cut.select(self.rebound(self.surface.normal, self.bounce), self.velocity));
        p.set_normal(self.surface.normal);
        p.raise_bits(Uint::constant(p.lanes, EventKind::Collision.bit()), self.hit);
        p.kill(self.met & fatal);
    }
}
