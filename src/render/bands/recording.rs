//! Finding the particle of each trail, and extending the trail to it.
//!
//! Most particles are in the row that they were in, and have no waypoint. One pass over the trails handles those.
//! Only the others are looked up by their id.

use super::history::History;
use super::matching::Matching;
use super::point_store::PointKind;
use super::trail::{Head, Spacing, Trail};
use crate::affect::EventKind;
use crate::render::instances::format::{Attribute, Format, to_floats};
use crate::render::instances::source::{CpuSource, PackedWaypoint};
use crate::render::material::style::Style;

/// Unless a limit is set, there can be this many trails, or as many as the system's capacity.
const DEFAULT_LIMIT: usize = 1 << 18;

/// One call of `record`.
struct Recording<'a> {
    history: &'a mut History,
    matching: &'a mut Matching,
    particles: &'a dyn CpuSource,
    ids: &'a [u32],
    ages: Option<&'a [u32]>,
    owners: Option<&'a [u32]>,
    spacing: Spacing,
    /// A point from this time or before has expired.
    cutoff: f64,
    /// How many more trails can be started.
    room: usize,
}

impl History {
    /// Extends the trails to where the particles are drawn.
    pub fn record(&mut self, particles: &dyn CpuSource, style: &Style) {
        // An invalid setting is reported when the trails are drawn.
        if self.check().is_err() {
            return;
        }
        let elapsed = self.advance_clock(particles);
        let serial = std::mem::replace(&mut self.serial, particles.emitters().plan.serial);
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT.max(particles.emitters().capacity()));
        self.space = particles.space();
        self.store.stride = style.format().attribute_count();

        let mut matching = std::mem::take(&mut self.matching);
        matching.begin(particles, style, serial);
        let column = |at: Option<usize>| at.map(|at| particles.column(at));
        let seconds = f64::from(self.seconds);
        let mut recording = Recording {
            matching: &mut matching,
            particles,
            ids: column(style.columns.id).unwrap_or_default(),
            ages: column(style.columns.age),
            owners: column(style.columns.owner),
            spacing: Spacing { interval: seconds / self.segments as f64, max_points: Self::max_points(self.segments) },
            cutoff: self.now - seconds,
            room: limit,
            history: self,
        };
        recording.follow_in_place(elapsed);
        let dropped_waypoints = particles.each_waypoint(serial, style, &mut |waypoint| recording.pass(waypoint));
        recording.follow_the_rest();
        recording.finish();
        self.dropped_waypoints = dropped_waypoints;
        self.matching = matching;
        self.keep_at_most(limit);
    }

    /// Returns the seconds since the last recording.
    fn advance_clock(&mut self, particles: &dyn CpuSource) -> f64 {
        let elapsed = particles.time() - self.now;
        self.now = particles.time();
        // If the clock went back by more than a rounding error, the system was restarted and its ids start again.
        if elapsed < -1e-6 || particles.emitters().plan.serial < self.serial {
            self.clear();
            self.serial = 0;
            self.dropped_points = 0;
        }
        elapsed
    }
}

impl Recording<'_> {
    #[inline]
    fn age(&self, row: usize) -> f32 {
        self.ages.map_or(0.0, |ages| f32::from_bits(ages[row]))
    }

    /// The first pass. It also ages each trail by the time of its emitter, and removes those that have faded.
    fn follow_in_place(&mut self, elapsed: f64) {
        let emitters = self.particles.emitters();
        let mut trails = std::mem::take(&mut self.history.trails);
        let mut kept = 0;
        trails.retain_mut(|trail| {
            if let Some(emitter) = emitters.of_owner(trail.owner) {
                let pace = f64::from(emitter.pace(elapsed.max(0.0) as f32));
                if pace != 1.0 {
                    trail.delay(&mut self.history.store, elapsed * (1.0 - pace));
                }
                trail.has_jumped |=
                    std::mem::replace(&mut trail.local_jumps, emitter.local_jumps) != emitter.local_jumps;
            }
            if let Some(Head { id, age, row }) = trail.head {
                let row = row as usize;
                if self.ids.get(row) == Some(&id) && !self.matching.may_have_waypoint(id) && self.age(row) >= age {
                    self.follow(trail, row);
                } else {
                    self.matching.unfollowed.insert(id, kept);
                    self.matching.unfinished.push(kept);
                    kept += 1;
                    return true;
                }
            }
            trail.drop_expired(&mut self.history.store, self.cutoff);
            kept += usize::from(trail.len() > 0);
            trail.len() > 0
        });
        self.history.trails = trails;
    }

    /// Extends a trail to the particle in `row`.
    #[inline(always)]
    fn follow(&mut self, trail: &mut Trail, row: usize) {
        trail.head = Some(Head { id: self.ids[row], age: self.age(row), row: row as u32 });
        self.matching.is_followed[row] = true;
        let History { ref mut store, ref mut dropped_points, now, .. } = *self.history;
        let instance = &self.matching.packed[row * store.stride..][..store.stride];
        if trail.next_corner.is_some() {
            *dropped_points += u64::from(trail.pass_corner(store, now, now, instance, self.spacing));
        }
        *dropped_points += u64::from(trail.push(store, now, PointKind::Sample, instance, self.spacing));
    }

    /// Adds a point that a particle passed between two frames.
    fn pass(&mut self, PackedWaypoint { kind, id, owner, time, instance }: PackedWaypoint<'_>) {
        let now = self.history.now;
        // A trail ages by the time of its emitter.
        let pace = f64::from(self.particles.emitters().plan.pace(owner));
        let time = if pace == 1.0 { time } else { now - (now - time) * pace };
        if kind == EventKind::Birth {
            let earlier_life = self.matching.unfollowed.remove(&id);
            earlier_life.into_iter().for_each(|index| self.history.trails[index].head = None);
            if let Some(index) = self.start(owner) {
                self.history.trails[index].head = Some(Head { id, age: f32::NEG_INFINITY, row: 0 });
                self.matching.unfollowed.insert(id, index);
                self.push(index, time.min(now), PointKind::Birth, instance);
            }
            return;
        }
        let Some(&index) = self.matching.unfollowed.get(&id) else { return };
        let History { trails, store, dropped_points, .. } = self.history;
        *dropped_points += u64::from(trails[index].pass_corner(store, time, now, instance, self.spacing));
        match kind {
            // With a fixed step, the particle may be drawn where it was before this bounce.
            EventKind::Collision if time > now + 1e-6 => {
                trails[index].next_corner = Some((time, to_floats(instance[Format::POSITION]).truncate()));
            }
            EventKind::Collision => self.push(index, time.min(now), PointKind::Corner, instance),
            EventKind::Death => {
                trails[index].head = None;
                self.matching.unfollowed.remove(&id);
                self.push(index, time.min(now), PointKind::Corner, instance);
            }
            _ => trails[index].has_jumped = true,
        }
    }

    /// Follows the particles that are new, have changed their row or have had a waypoint.
    fn follow_the_rest(&mut self) {
        let mut next = 0;
        while let Some(skipped) = self.matching.is_followed[next..self.ids.len()].iter().position(|&is| !is) {
            let row = next + skipped;
            next = row + 1;
            let age = self.age(row);
            let earlier = self.matching.unfollowed.remove(&self.ids[row]);
            // If the age has decreased, the particle was born again and starts a new trail.
            let same =
                earlier.filter(|&index| self.history.trails[index].head.take().is_some_and(|head| age >= head.age));
            if let Some(index) = same.or_else(|| self.start(self.owners.map_or(0, |owners| owners[row]))) {
                let mut trail = self.history.trails[index];
                self.follow(&mut trail, row);
                self.history.trails[index] = trail;
            }
        }
    }

    /// Ends the trails whose particles are gone, and drops the expired points that the first pass left.
    fn finish(self) {
        let History { trails, store, .. } = self.history;
        self.matching.unfollowed.values().for_each(|&index| trails[index].head = None);
        let mut is_any_empty = false;
        for &index in &self.matching.unfinished {
            trails[index].drop_expired(store, self.cutoff);
            is_any_empty |= trails[index].len() == 0;
        }
        if is_any_empty {
            trails.retain(|trail| trail.len() > 0);
        }
    }

    /// Adds an empty trail if there is room, and returns its index.
    fn start(&mut self, owner: u32) -> Option<usize> {
        if self.room == 0 {
            self.history.dropped_points += 1;
            return None;
        }
        self.room -= 1;
        let index = self.history.trails.len();
        let local_jumps = self.particles.emitters().of_owner(owner).map_or(0, |emitter| emitter.local_jumps);
        self.history.trails.push(Trail::new(owner, local_jumps));
        self.matching.unfinished.push(index);
        Some(index)
    }

    fn push(&mut self, index: usize, time: f64, kind: PointKind, instance: &[Attribute]) {
        let History { trails, store, dropped_points, .. } = self.history;
        *dropped_points += u64::from(trails[index].push(store, time, kind, instance, self.spacing));
    }
}
