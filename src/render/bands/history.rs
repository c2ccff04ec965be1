//! The trails of one system, and which particle each of them follows.

use super::trail::{PointKind, Spacing, Trail};
use crate::affect::EventKind;
use crate::emit::group::DrawnTint;
use crate::render::frustum::Frustum;
use crate::render::instances::format::{Attribute, Format, as_out, to_floats};
use crate::render::instances::source::{CpuSource, PackedWaypoint};
use crate::render::instances::tint::{factor, tint_points};
use crate::render::material::style::Style;
use crate::sim::space::OwnSpace;
use crate::{Error, check};
use glam::Vec3;
use std::collections::HashMap;

/// Unless a limit is set, there can be this many trails, or as many as the system's capacity.
const DEFAULT_LIMIT: usize = 1 << 18;

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    pub seconds: f32,
    pub segments: usize,
    pub limit: Option<usize>,
    /// The space that the points are in.
    pub space: Option<OwnSpace>,
    dropped_points: u64,
    dropped_waypoints: u64,
    pub(super) now: f64,
    /// The serial of the last step that was recorded.
    serial: u64,
    /// In order of creation, which is the order of drawing.
    pub(super) trails: Vec<Trail>,
    /// Finished trails, kept so that their memory can be reused.
    pub(super) spare: Vec<Trail>,
    /// During `record`, the index of the trail of each particle that has not been followed yet, by id.
    unfollowed: HashMap<u32, usize>,
    /// During `record`, how many more trails can be started.
    room: usize,
    packed: Vec<Attribute>,
}

impl History {
    pub const MAX_SEGMENTS: usize = 1024;

    pub fn new(seconds: f32) -> Self {
        Self { seconds, segments: 16, ..Self::default() }
    }

    pub fn check(&self) -> Result<(), Error> {
        check::positive("a trail's seconds", self.seconds)?;
        check::positive("a trail's segments", self.segments as f32)?;
        check::at_most("a trail's segments", self.segments, Self::MAX_SEGMENTS)
    }

    pub fn len(&self) -> usize {
        self.trails.len()
    }

    pub fn dropped_points(&self) -> u64 {
        self.dropped_points + self.dropped_waypoints
    }

    pub fn clear(&mut self) {
        self.spare.append(&mut self.trails);
    }

    pub fn shift_origin(&mut self, origin: Vec3, style: &Style) {
        match &mut self.space {
            Some(OwnSpace(pose)) => pose.position -= origin,
            None => {
                self.trails.iter_mut().for_each(|trail| trail.shift_origin(origin, style.format().attribute_count()))
            }
        }
    }

    /// Extends the trails to where the particles are drawn.
    pub fn record(&mut self, particles: &dyn CpuSource, style: &Style) {
        // An invalid setting is reported when the trails are drawn.
        if self.check().is_err() {
            return;
        }
        self.advance_clock(particles);
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT.max(particles.emitters().capacity()));
        self.room = limit;
        self.space = particles.space();

        self.unfollowed.clear();
        let heads = self.trails.iter().enumerate().filter_map(|(index, trail)| Some((trail.head?.0, index)));
        self.unfollowed.extend(heads);
        let serial = std::mem::replace(&mut self.serial, particles.emitters().plan.serial);
        self.dropped_waypoints = particles.each_waypoint(serial, style, &mut |point| self.pass(particles, point));
        self.follow_living(particles, style);
        self.unfollowed.values().for_each(|&index| self.trails[index].head = None);

        let cutoff = self.now - f64::from(self.seconds);
        self.trails.iter_mut().for_each(|trail| trail.drop_expired(cutoff, style.format().attribute_count()));
        self.spare.extend(self.trails.extract_if(.., |trail| trail.len() == 0));
        self.keep_at_most(limit);
    }

    fn advance_clock(&mut self, particles: &dyn CpuSource) {
        let elapsed = particles.time() - self.now;
        self.now = particles.time();
        // If the clock went back by more than a rounding error, the system was restarted and its ids start again.
        if elapsed < -1e-6 || particles.emitters().plan.serial < self.serial {
            self.clear();
            self.serial = 0;
            self.dropped_points = 0;
        }
        for trail in &mut self.trails {
            let Some(emitter) = particles.emitters().of_owner(trail.owner) else { continue };
            let pace = f64::from(emitter.pace(elapsed.max(0.0) as f32));
            if pace != 1.0 {
                trail.delay(elapsed * (1.0 - pace));
            }
            trail.has_jumped |= std::mem::replace(&mut trail.local_jumps, emitter.local_jumps) != emitter.local_jumps;
        }
    }

    /// Adds a point that a particle passed between two frames.
    fn pass(&mut self, particles: &dyn CpuSource, waypoint: PackedWaypoint<'_>) {
        let PackedWaypoint { kind, id, owner, time, instance } = waypoint;
        // A trail ages by the time of its emitter.
        let pace = f64::from(particles.emitters().plan.pace(owner));
        let time = if pace == 1.0 { time } else { self.now - (self.now - time) * pace };
        if kind == EventKind::Birth {
            let earlier_life = self.unfollowed.remove(&id);
            earlier_life.into_iter().for_each(|index| self.trails[index].head = None);
            if let Some(index) = self.start(particles, owner) {
                self.trails[index].head = Some((id, f32::NEG_INFINITY));
                self.unfollowed.insert(id, index);
                self.push(index, time.min(self.now), PointKind::Birth, instance);
            }
            return;
        }
        let Some(&index) = self.unfollowed.get(&id) else { return };
        self.pass_corner(index, time, instance);
        match kind {
            // With a fixed step, the particle may be drawn where it was before this bounce.
            EventKind::Collision if time > self.now + 1e-6 => {
                self.trails[index].next_corner = Some((time, to_floats(instance[Format::POSITION]).truncate()));
            }
            EventKind::Collision => self.push(index, time.min(self.now), PointKind::Corner, instance),
            EventKind::Death => {
                self.push(index, time.min(self.now), PointKind::Corner, instance);
                self.trails[index].head = None;
                self.unfollowed.remove(&id);
            }
            _ => self.trails[index].has_jumped = true,
        }
    }

    fn follow_living(&mut self, particles: &dyn CpuSource, style: &Style) {
        let stride = style.format().attribute_count();
        let mut packed = std::mem::take(&mut self.packed);
        packed.resize(particles.len() * stride, [0; 4]);
        // The tint of an owner is applied when the trails are drawn, so that it also changes their old points.
        particles.pack_with(style, &[], 0, as_out(&mut packed));
        let ids = style.columns.id.map_or(&[][..], |at| particles.column(at));
        let ages = style.columns.age.map(|at| particles.column(at));
        let owners = style.columns.owner.map(|at| particles.column(at));
        for (row, (&id, instance)) in ids.iter().zip(packed.chunks_exact(stride)).enumerate() {
            let age = ages.map_or(0.0, |ages| f32::from_bits(ages[row]));
            let earlier = self.unfollowed.remove(&id);
            // If the age has decreased, the particle was born again and starts a new trail.
            let same = earlier.filter(|&index| self.trails[index].head.take().is_some_and(|head| age >= head.1));
            if let Some(index) = same.or_else(|| self.start(particles, owners.map_or(0, |owners| owners[row]))) {
                self.trails[index].head = Some((id, age));
                self.pass_corner(index, self.now, instance);
                self.push(index, self.now, PointKind::Sample, instance);
            }
        }
        self.packed = packed;
    }

    /// Adds an empty trail if there is room, and returns its index.
    fn start(&mut self, particles: &dyn CpuSource, owner: u32) -> Option<usize> {
        if self.room == 0 {
            self.dropped_points += 1;
            return None;
        }
        self.room -= 1;
        let mut trail = self.spare.pop().unwrap_or_default();
        trail.reset(owner, particles.emitters().of_owner(owner).map_or(0, |emitter| emitter.local_jumps));
        self.trails.push(trail);
        Some(self.trails.len() - 1)
    }

    fn push(&mut self, index: usize, time: f64, kind: PointKind, instance: &[Attribute]) {
        let spacing = self.spacing();
        self.dropped_points += u64::from(self.trails[index].push(time, kind, instance, spacing));
    }

    fn pass_corner(&mut self, index: usize, until: f64, instance: &[Attribute]) {
        let spacing = self.spacing();
        self.dropped_points += u64::from(self.trails[index].pass_corner(until, self.now, instance, spacing));
    }

    fn spacing(&self) -> Spacing {
        // Samples need about `segments` points, and corners can have as many again.
        Spacing { interval: f64::from(self.seconds) / self.segments as f64, max_points: 2 * self.segments + 4 }
    }

    /// Removes the oldest trails of dead particles first, and then the newest trails of living ones.
    fn keep_at_most(&mut self, limit: usize) {
        let mut excess = self.trails.len().saturating_sub(limit);
        if excess == 0 {
            return;
        }
        let first_removed = self.spare.len();
        self.spare.extend(self.trails.extract_if(.., |trail| {
            let is_removed = excess > 0 && trail.head.is_none();
            excess -= usize::from(is_removed);
            is_removed
        }));
        self.spare.extend(self.trails.drain(limit..));
        self.dropped_points += self.spare[first_removed..].iter().map(|trail| trail.len() as u64).sum::<u64>();
    }

    /// Appends the visible trails to `points`, each from its head to its tail. Returns the number of segments.
    pub fn bands(&self, frustum: &Frustum, style: &Style, tints: &[DrawnTint], points: &mut Vec<Attribute>) -> usize {
        let visible = self.trails.iter().filter(|trail| trail.len() > 1 && trail.is_in_view(frustum, style));
        let append = |trail: &Trail| {
            let start = points.len();
            let segments = trail.append_band(self.now, self.seconds, style, points);
            tint_points(&mut points[start..], factor(tints, trail.owner, style), style.format());
            segments
        };
        visible.map(append).sum()
    }
}
