//! A particle's motion through one step, and how a contact changes it.
//!
//! `Advance` moves a particle by `Vel × dt`, so `Vel` is its mean velocity in the step. Its true velocity changes
//! evenly through the step, and equals `Vel` in the middle. A bounce reflects the true velocity at the moment of
//! contact. That makes a bounce about equally high at any frame rate, and lets it never gain energy.

use super::segment::{RESTING_MARGINS, Segment, Shared, Surface};
use crate::lanes::{Float, Float3, Mask};
use crate::{Lanes, inline_lanes};

/// A particle counts as being on a surface if it reaches it within this fraction of its path.
const RESTING_FRACTION: f32 = 1.0 / 16.0;

/// What stays the same through all the contacts of a step.
#[derive(Clone, Copy)]
pub(super) struct Conditions<L: Lanes> {
    pub bounce: f32,
    pub friction: f32,
    pub rest: f32,
    pub fatal: bool,
    pub dt: Float<L>,
    /// The velocity before the forces of this step.
    pub start_velocity: Float3<L>,
    /// The seconds from the end of its lifetime to the end of the step. It is positive only in the step of its death.
    pub since_death: Float<L>,
}

#[derive(Clone, Copy)]
pub(super) struct Flight<L: Lanes> {
    /// Where the particle is when `progress` of the step has passed.
    pub position: Float3<L>,
    pub progress: Float<L>,
    /// Its free flight passes through this velocity in the middle of the step.
    pub velocity: Float3<L>,
    /// The acceleration times `dt`.
    pub gain: Float3<L>,
    /// The normals of the last two surfaces that it touched here, or zero.
    pub touched: [Float3<L>; 2],
    pub hardest: Impact<L>,
    /// The seconds of the step that it did not use, because it reached a surface dead or died there.
    pub halted: Float<L>,
}

#[derive(Clone, Copy)]
pub(super) struct Impact<L: Lanes> {
    /// Zero if nothing was hit.
    pub speed: Float<L>,
    pub normal: Float3<L>,
    pub position: Float3<L>,
    pub progress: Float<L>,
}

#[inline_lanes]
impl<L: Lanes> Flight<L> {
    /// A flight that has touched nothing yet, and has no `gain`.
    pub fn new(position: Float3<L>, progress: Float<L>, velocity: Float3<L>) -> Self {
        let zero = progress.literal(0.0);
        let none = Float3::splat(zero);
        let hardest = Impact { speed: zero, normal: none, position: none, progress: zero };
        Self { position, progress, velocity, gain: none, touched: [none, none], hardest, halted: zero }
    }

    /// The straight path from `position` to the end of the step.
    pub fn stride(&self, dt: Float<L>) -> Float3<L> {
        self.mean_velocity(self.progress) * (dt - dt * self.progress)
    }

    /// The same path, to be tested.
    pub fn segment(&self, dt: Float<L>, shared: Shared<L>) -> Segment<L> {
        Segment::new(self.position, self.stride(dt), dt - dt * self.progress, self.touched, shared)
    }

    /// Whether it has touched any surface in this step.
    pub fn has_touched(&self) -> Mask<L> {
        self.touched[0].length_squared().gt(self.progress.literal(0.0))
    }

    /// Whether it has ended at a surface before the end of the step.
    pub fn is_halted(&self) -> Mask<L> {
        self.halted.gt(self.halted.literal(0.0))
    }

    /// The flight after the contact that `segment` has found. A moving surface sees it as a still one would.
    pub fn after_contact(&self, segment: &Segment<L>, with: &Conditions<L>) -> Self {
        let (mut relative, mut with, mut relative_stride) = (*self, *with, segment.stride);
        if let Some(velocity) = segment.surface_velocity {
            relative.velocity -= velocity;
            with.start_velocity -= velocity;
            relative_stride -= velocity * segment.seconds;
        }
        let mut next = relative.after_still_contact(segment, -relative_stride.dot(segment.surface.normal), &with);
        if let Some(velocity) = segment.surface_velocity {
            next.velocity += velocity;
        }
        next
    }

    /// `approach` is how much nearer to the surface the whole stride would bring the particle.
    fn after_still_contact(&self, segment: &Segment<L>, approach: Float<L>, with: &Conditions<L>) -> Self {
        let Segment { stride, alone, surface: Surface { normal, height, margin, lift }, .. } = *segment;
        let number = |value| height.literal(value);
        let clearance = height - margin * number(RESTING_MARGINS);
        let fraction = (clearance / approach.max(number(1e-20))).saturate();
        let progress = self.progress + (number(1.0) - self.progress) * fraction;

        // These speeds are all along the normal, and positive into the surface.
        let inward = -self.velocity.dot(normal);
        let pull = -self.gain.dot(normal);
        let half_pull = pull * number(0.5);
        let speed = inward + pull * progress - half_pull;
        let entering = (inward + half_pull * self.progress).gt(number(0.0));

        // It rests if only this step's forces press it in. A fall through the margins is too small to count.
        let touching = clearance.le(margin + lift);
        let arrival = -with.start_velocity.dot(normal);
        let was_still = (arrival * arrival.abs()).le(margin * (8.0 * with.rest));
        // The margin shrinks as a particle slows down, so it may have been left a little above the surface.
        let resting = (touching | fraction.le(number(RESTING_FRACTION))) & was_still & inward.le(with.dt * with.rest);

        // A bounce that would land again within this step ends on the surface instead.
        let bounce = speed + speed * with.bounce;
        let stays = entering & (resting | bounce.le(inward + half_pull * progress));
        let push = entering.select(stays.select(inward, bounce.max(number(0.0))), number(0.0));

        // By Coulomb's law, friction takes speed in proportion to the push of the surface.
        let sliding = self.velocity + normal * inward;
        let loss = sliding.length().max(number(1e-20)).recip() * with.friction;
        let kept = (number(1.0) - push.max(number(0.0)) * loss).max(number(0.0));

        // If it took several steps to fall through a margin, each lift along the normal would move it downhill.
        let is_held = stays & kept.eq(number(0.0)) & clearance.ge(-margin);
        let position =
            self.position + stride * fraction - normal * is_held.select(number(0.0), clearance.min(number(0.0)));

        let speed = (entering & !resting).select(speed.max(number(f32::MIN_POSITIVE)), number(0.0));
        let impact = Impact { speed, normal, position, progress };
        let zero = Float3::splat(number(0.0));
        let mut next = Self {
            position,
            progress,
            velocity: sliding * kept + normal * (push - inward),
            gain: self.gain + normal * stays.select(pull, number(0.0)),
            touched: [normal, if alone { zero } else { touching.select(self.touched[0], zero) }],
            hardest: impact,
            halted: self.halted,
        };
        if !alone {
            next.hardest = Impact::select(speed.gt(self.hardest.speed), &impact, &self.hardest);
            next.follow_crease(stays & touching, self.touched);
        }
        next.halt_if_dead(self, with);
        next
    }

    /// Ends the flight at its newest contact, if that is fatal or comes after the end of the particle's life.
    fn halt_if_dead(&mut self, before: &Self, with: &Conditions<L>) {
        let rest_of_step = with.dt - with.dt * self.progress;
        let was_dead = rest_of_step.lt(with.since_death);
        let halts = was_dead | with.fatal;
        if halts.any() {
            self.progress = halts.select(self.progress.literal(1.0), self.progress);
            self.halted = halts.select(self.halted + rest_of_step, self.halted);
            // The place of death is found by going back along this velocity.
            self.velocity = was_dead.select(before.velocity, self.velocity);
            self.hardest = Impact::select(was_dead, &before.hardest, &self.hardest);
        }
    }

    /// Sliding along the newest surface may lead into one of the `earlier` ones.
    ///
    /// The particle then slides along the crease between the two. If that leads into a third surface, it stops.
    fn follow_crease(&mut self, sliding: Mask<L>, earlier: [Float3<L>; 2]) {
        let number = |value| self.progress.literal(value);
        let crease = self.touched[0].cross(earlier[0]);
        let is_other_surface = crease.length_squared().gt(number(1e-8));
        let in_crease = sliding & is_other_surface & self.mean_velocity(self.progress).dot(earlier[0]).lt(number(0.0));
        if !in_crease.any() {
            return;
        }
        let crease = crease.normalize_or_zero();
        let heading = self.mean_velocity(self.progress).dot(crease).signum();
        let in_corner = (crease.dot(earlier[1]) * heading).lt(number(-1e-3));
        let crease = in_corner.select(Float3::splat(number(0.0)), crease);
        self.velocity = in_crease.select(crease * self.velocity.dot(crease), self.velocity);
        self.gain = in_crease.select(crease * self.gain.dot(crease), self.gain);
    }

    /// The mean velocity from `progress` to the end of the step.
    fn mean_velocity(&self, progress: Float<L>) -> Float3<L> {
        self.velocity + self.gain * (progress * progress.literal(0.5))
    }

    pub fn select(mask: Mask<L>, a: &Self, b: &Self) -> Self {
        Self {
            position: mask.select(a.position, b.position),
            progress: mask.select(a.progress, b.progress),
            velocity: mask.select(a.velocity, b.velocity),
            gain: mask.select(a.gain, b.gain),
            touched: [mask.select(a.touched[0], b.touched[0]), mask.select(a.touched[1], b.touched[1])],
            hardest: Impact::select(mask, &a.hardest, &b.hardest),
            halted: mask.select(a.halted, b.halted),
        }
    }

    /// Calls `f` on each of its floats, always in the same order.
    pub fn for_each_float(&mut self, mut f: impl FnMut(usize, &mut Float<L>)) {
        let Self { position, progress, velocity, gain, touched: [last, earlier], hardest, halted } = self;
        let mut vector = |first: usize, vector: &mut Float3<L>| {
            f(first, &mut vector.x);
            f(first + 1, &mut vector.y);
            f(first + 2, &mut vector.z);
        };
        vector(0, position);
        vector(3, velocity);
        vector(6, gain);
        vector(9, last);
        vector(12, earlier);
        vector(15, &mut hardest.normal);
        vector(18, &mut hardest.position);
        f(21, progress);
        f(22, &mut hardest.speed);
        f(23, &mut hardest.progress);
        f(24, halted);
    }
}

/// How many floats a [`Flight`] has.
pub(super) const FLOATS: usize = 25;

#[inline_lanes]
impl<L: Lanes> Impact<L> {
    fn select(mask: Mask<L>, a: &Self, b: &Self) -> Self {
        Self {
            speed: mask.select(a.speed, b.speed),
            normal: mask.select(a.normal, b.normal),
            position: mask.select(a.position, b.position),
            progress: mask.select(a.progress, b.progress),
        }
    }
}
