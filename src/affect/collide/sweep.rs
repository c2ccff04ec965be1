//! Following a particle's path from contact to contact, until its step is used up.
//!
//! A particle only ever moves along a piece of path that was found to be free. So it cannot pass through a solid.
#![allow(missing_debug_implementations)]

use super::flight::{Conditions, FLOATS, Flight, Impact};
use super::segment::{ROUNDING, Segment, Shared};
use crate::affect::EventKind;
use crate::lanes::{Float, Float3, Mask, Uint};
use crate::layout::step_values::{self, Halted, ImpactAge, ImpactPoint, LastContact, StartVel};
use crate::parts::{Life, Pos, Size, Vel};
use crate::{Batch, Has, Lanes, check, inline_lanes};
use glam::Vec3;

/// The most contacts of a particle in one step. After that many, it waits at the last one for the next step.
const MAX_CONTACTS: u32 = 8;

/// How particles respond to a surface. These are the options of a `Collide`.
#[derive(Clone, Copy)]
pub struct Response {
    pub(super) bounce: f32,
    pub(super) friction: f32,
    pub(super) rest: f32,
    pub(super) fatal: bool,
    pub(super) radius: f32,
}

/// What a sweep needs to know about all its obstacles together.
#[derive(Clone, Copy)]
pub(super) struct Obstacles {
    /// Whether they are one convex solid. A path that leaves it cannot reach it again.
    pub alone: bool,
    /// The longest distance along each axis that is used in testing them.
    pub size: Vec3,
}

/// How `Advance` has just moved the particles of a batch.
pub(super) struct Path<L: Lanes> {
    flight: Flight<L>,
    shared: Shared<L>,
    pub segment: Segment<L>,
}

#[inline_lanes]
pub(super) fn path_behind<P: Has<Pos> + Has<Vel>, L: Lanes>(
    p: &Batch<P, L>,
    radius: f32,
    Obstacles { alone, size }: Obstacles,
) -> Path<L> {
    // If an earlier collider changed the path, only its last straight piece is known.
    let progress = p.step_value::<LastContact>();
    let seconds = p.dt() - p.dt() * progress;
    let stride = p.get::<Vel>() * seconds;
    let flight = Flight::new(p.get::<Pos>() - stride, progress, p.get::<Vel>());
    // A bounce can turn the stride onto any axis.
    let length = stride.abs().max_element();
    let radius = match L::BRANCHES && radius == 0.0 {
        true => length.literal(0.0),
        false => p.get_or_default::<Size>().abs().min(length.literal(check::LARGEST)) * radius,
    };
    let error = (p.get::<Pos>().abs() + size + (length + length + radius)) * length.literal(ROUNDING);
    let shared = Shared { error, radius, rest_of_frame: p.state.rest_of_frame, alone };
    Path { flight, shared, segment: Segment::new(flight.position, stride, seconds, flight.touched, shared) }
}

/// Redirects the particles of a batch, which `Advance` has just moved. `test` tests a segment against every obstacle.
#[inline_lanes]
pub(super) fn sweep<P: Has<Pos> + Has<Vel>, L: Lanes>(
    p: &mut Batch<P, L>,
    response: Response,
    obstacles: Obstacles,
    mut test: impl FnMut(&mut Segment<L>),
) {
    let Response { bounce, friction, rest, fatal, radius } = response;
    let start_velocity = p.step_value::<StartVel>();
    let conditions =
        Conditions { bounce, friction, rest, fatal, dt: p.dt(), start_velocity, since_death: since_death(p) };
    let Path { mut flight, shared, mut segment } = path_behind(p, radius, obstacles);
    if obstacles.alone {
        test(&mut segment);
        if segment.found.any() {
            flight.gain = gain(&flight, &conditions);
            let next = flight.after_contact(&segment, &conditions);
            finish(p, &next, segment.found, next.position + next.stride(p.dt()), fatal);
        }
        return;
    }
    let Flight { position, progress, velocity, .. } = flight;
    let mut outcome = None;
    p.lanes.out_of_line(|| {
        let flight = Flight::new(position, progress, velocity);
        through_contacts(flight, &conditions, Shared { alone: false, ..shared }, test, &mut outcome);
    });
    if let Some((flight, end)) = &outcome {
        finish(p, flight, flight.has_touched(), *end, fatal);
    }
}

/// Follows a flight among several solids. If any particle touches one, `outcome` gets the flight and its end.
#[inline_lanes]
fn through_contacts<L: Lanes>(
    mut flight: Flight<L>,
    conditions: &Conditions<L>,
    shared: Shared<L>,
    mut test: impl FnMut(&mut Segment<L>),
    outcome: &mut Option<(Flight<L>, Float3<L>)>,
) {
    flight.gain = gain(&flight, conditions);
    let unfinished = repeat(&mut flight, &mut |flight: &mut Flight<L>| {
        let mut segment = flight.segment(conditions.dt, shared);
        test(&mut segment);
        let found = segment.found & !flight.is_halted();
        if found.any() {
            *flight = Flight::select(found, &flight.after_contact(&segment, conditions), flight);
        }
        found & !flight.is_halted()
    });
    if flight.has_touched().any() {
        *outcome = Some((flight, unfinished.select(flight.position, flight.position + flight.stride(conditions.dt))));
    }
}

#[inline_lanes]
fn since_death<P: Has<Pos>, L: Lanes>(p: &Batch<P, L>) -> Float<L> {
    let zero = p.dt().literal(0.0);
    let Some(life) = p.try_get::<Life>() else { return zero };
    let excess = life.age - life.lifetime;
    // A particle that a death policy spared in an earlier step goes on bouncing.
    excess.le(p.dt()).select(excess, zero)
}

/// The velocity that the forces added in this step. More than `rest` allows is a sudden kick, which does not go on.
#[inline_lanes]
fn gain<L: Lanes>(flight: &Flight<L>, conditions: &Conditions<L>) -> Float3<L> {
    let zero = flight.progress.literal(0.0);
    let gain = flight.velocity - conditions.start_velocity;
    let most = conditions.dt * conditions.rest;
    let is_kick = gain.length_squared().gt(most * most);
    // After an earlier collider, the change of velocity includes its bounce.
    let has_bounced = flight.progress.ne(zero);
    if !(is_kick | has_bounced).any() {
        return gain;
    }
    has_bounced.select(Float3::splat(zero), is_kick.select(gain * (most / gain.length()), gain))
}

/// Calls `advance` until it finds no contact. Returns the particles for which it still found one in the last round.
#[inline_lanes]
fn repeat<L: Lanes>(flight: &mut Flight<L>, advance: &mut impl FnMut(&mut Flight<L>) -> Mask<L>) -> Mask<L> {
    let zero = flight.progress.literal(0.0);
    let lanes = zero.0;
    // The state of the loop is the flight, and then 1 or 0 for whether the last round found a contact.
    let pack = |mut flight: Flight<L>, found: Float<L>| {
        let mut floats = [found.1; FLOATS + 1];
        flight.for_each_float(|index, float| floats[index] = float.1);
        floats
    };
    let unpack = |mut flight: Flight<L>, floats: &[L::F; FLOATS + 1]| {
        flight.for_each_float(|index, float| float.1 = floats[index]);
        flight
    };
    let floats = lanes.repeat(MAX_CONTACTS, pack(*flight, zero), |floats| {
        let mut flight = unpack(*flight, &floats);
        let found = advance(&mut flight);
        (pack(flight, found.select(zero.literal(1.0), zero)), found.1)
    });
    *flight = unpack(*flight, &floats);
    Float(lanes, floats[FLOATS]).gt(zero)
}

/// Writes the results for the particles that `touched` a surface.
#[inline_lanes]
fn finish<P: Has<Pos> + Has<Vel>, L: Lanes>(
    p: &mut Batch<P, L>,
    flight: &Flight<L>,
    touched: Mask<L>,
    end: Float3<L>,
    fatal: bool,
) {
    p.set::<Pos>(touched.select(end, p.get::<Pos>()));
    p.set::<Vel>(touched.select(flight.velocity, p.get::<Vel>()));
    p.set_step_value::<LastContact>(touched.select(flight.progress, p.step_value::<LastContact>()));
    p.kill(touched & fatal);
    let halted = touched & flight.is_halted();
    if halted.any() {
        p.set_step_value::<Halted>(halted.select(flight.halted, p.step_value::<Halted>()));
    }

    let Impact { speed, normal, position, progress } = flight.hardest;
    let hit = touched & speed.gt(p.step_value::<step_values::Impact>());
    if hit.any() {
        p.set_step_value::<step_values::Impact>(hit.select(speed, p.step_value::<step_values::Impact>()));
        p.set_step_value::<ImpactPoint>(hit.select(position, p.step_value::<ImpactPoint>()));
        p.set_step_value::<ImpactAge>(hit.select(p.dt() - p.dt() * progress, p.step_value::<ImpactAge>()));
        p.set_normal(hit.select(normal, p.normal()));
        p.raise_bits(Uint::constant(p.lanes, EventKind::Collision.bit()), hit);
    }
}
