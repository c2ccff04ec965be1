//! Finding the particle of each trail, and extending the trail to it.
//!
//! Most particles are in the row that they were in, and have no waypoint. Packing the frame extends their trails.
//! Only the others are looked up by their id.

use super::history::History;
use super::matching::Rows;
use super::point_store::PointKind;
use super::sample;
use super::trail::{Head, Spacing, Trail};
use crate::affect::EventKind;
use crate::emit::emitters::Emitters;
use crate::render::instances::source::{CpuSource, PackedWaypoint};
use crate::render::material::style::Style;

/// One call of `record`.
struct Recording<'a> {
    history: &'a mut History,
    emitters: &'a Emitters,
    rows: Rows<'a>,
    owners: Option<&'a [u32]>,
    /// How many more trails can be started.
    room: usize,
    /// Whether frames are kept. Past the limit, they would hold the samples of particles that have no trail.
    may_share: bool,
}

impl History {
    /// Extends the trails to where the particles are drawn.
    pub fn record(&mut self, particles: &dyn CpuSource, style: &Style) {
        // An invalid setting is reported when the trails are drawn.
        if self.check().is_err() {
            return;
        }
        self.on_gpu.0 = None;
        let emitters = particles.emitters();
        let elapsed = self.advance_clock(particles);
        let serial = std::mem::replace(&mut self.serial, emitters.plan.serial);
        let limit = self.limit_for(emitters.capacity());
        let may_share = particles.len() <= limit;
        let seconds = f64::from(self.seconds);
        let interval = seconds / self.segments as f64;
        self.space = particles.space();
        self.is_parallel = particles.is_parallel();
        self.points.store.stride = sample::words(style);
        self.points.spacing = Spacing { interval, max_points: Self::max_points(self.segments) };
        self.follow_emitters(emitters, elapsed, may_share);
        self.points.cutoff = self.now - seconds;
        self.points.frames.pack(particles, style, self.now);

        let column = |at: Option<usize>| at.map(|at| particles.column(at));
        let ages = bytemuck::cast_slice(column(style.columns.age).unwrap_or_default());
        let rows = Rows { ids: column(style.columns.id).unwrap_or_default(), ages };
        let owners = column(style.columns.owner);
        let mut recording = Recording { history: self, emitters, rows, owners, room: limit, may_share };
        recording.find_changes(particles, serial);
        let pass = &mut |waypoint: PackedWaypoint<'_>| recording.pass(waypoint);
        let dropped_waypoints = particles.each_waypoint(serial, style, sample::format(style), pass);
        recording.follow_changed_rows();
        recording.end_unfollowed();

        self.dropped_waypoints = dropped_waypoints;
        if may_share {
            self.points.frames.keep_current(interval, self.points.cutoff);
        }
        self.drop_faded();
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
            self.points.dropped = 0;
        }
        elapsed
    }

    /// Ages each trail by the time of its emitter, and notes the jumps of local emitters.
    ///
    /// Those trails stop sharing samples, and so do all of them unless they `may_share`.
    fn follow_emitters(&mut self, emitters: &Emitters, elapsed: f64, may_share: bool) {
        let dt = elapsed.max(0.0) as f32;
        let jumps = || emitters.by_owner().map(|emitter| emitter.local_jumps);
        let is_on_time = emitters.by_owner().all(|emitter| emitter.pace(dt) == 1.0);
        if may_share && is_on_time && jumps().eq(self.local_jumps.iter().copied()) {
            return;
        }
        self.local_jumps.clear();
        self.local_jumps.extend(jumps());
        self.note_ages();
        for trail in self.trails.iter_mut().filter(|trail| !trail.has_faded()) {
            let emitter = emitters.of_owner(trail.owner);
            let pace = emitter.map_or(1.0, |emitter| f64::from(emitter.pace(dt)));
            let jumps = emitter.map_or(trail.local_jumps, |emitter| emitter.local_jumps);
            let has_jumped = std::mem::replace(&mut trail.local_jumps, jumps) != jumps;
            if !may_share || pace != 1.0 || has_jumped {
                self.points.unshare(trail);
            }
            if pace != 1.0 {
                trail.delay(&mut self.points.store, elapsed * (1.0 - pace));
            }
            trail.has_jumped |= has_jumped;
        }
        if !may_share {
            self.points.frames.clear();
        }
        self.index_trails();
    }
}

impl Recording<'_> {
    /// Lists the rows and the trails that have to be matched by their ids.
    fn find_changes(&mut self, particles: &dyn CpuSource, serial: u64) {
        let History { trails, known_rows, unmatched, changed_rows, .. } = self.history;
        known_rows.update(particles, self.rows, serial, changed_rows, |index, age| {
            trails[index].head.iter_mut().for_each(|head| head.age = age);
            // This is a prefetch. The cache misses overlap here, and would not later: see the `targets` benchmark.
            std::hint::black_box(trails[index]);
            unmatched.push(index);
        });
        while let Some(index) = self.history.unmatched.pop() {
            let id = self.history.trails[index].head.expect("its particle was alive").id;
            // The game can give two particles one id.
            if let Some(other) = self.history.unfollowed.insert(id, index) {
                self.abandon(other);
            }
        }
    }

    /// Adds a point that a particle passed between two frames.
    fn pass(&mut self, PackedWaypoint { kind, id, owner, time, instance }: PackedWaypoint<'_>) {
        let now = self.history.now;
        // A trail ages by the time of its emitter.
        let pace = f64::from(self.emitters.plan.pace(owner));
        let time = if pace == 1.0 { time } else { now - (now - time) * pace };
        if kind == EventKind::Birth {
            if let Some(earlier_life) = self.history.unfollowed.remove(&id) {
                self.abandon(earlier_life);
            }
            if let Some(index) = self.start(owner) {
                let History { trails, points, unfollowed, .. } = self.history;
                trails[index].head = Some(Head { id, age: f32::NEG_INFINITY });
                unfollowed.insert(id, index);
                points.push(&mut trails[index], time.min(now), PointKind::Birth, instance);
            }
            return;
        }
        let History { trails, points, unfollowed, ended, .. } = self.history;
        let Some(&index) = unfollowed.get(&id) else { return };
        let trail = &mut trails[index];
        if kind != EventKind::Death {
            points.unshare(trail);
        }
        points.pass_corner(trail, time, now, instance);
        match kind {
            // With a fixed step, the particle may be drawn where it was before this bounce.
            EventKind::Collision if time > now + 1e-6 => {
                trail.next_corner = Some((time, sample::position(instance)));
            }
            EventKind::Collision => points.push(trail, time.min(now), PointKind::Corner, instance),
            EventKind::Death => {
                unfollowed.remove(&id);
                points.end(trail, time.min(now), instance);
                ended.push((trail.end_time(&points.store), index));
            }
            _ => trail.has_jumped = true,
        }
    }

    /// Follows the particles that are new, have changed their row or have had a waypoint.
    fn follow_changed_rows(&mut self) {
        for nth in 0..self.history.changed_rows.len() {
            let row = self.history.changed_rows[nth];
            let head = Head { id: self.rows.ids[row], age: self.rows.age(row) };
            let mut found = self.history.unfollowed.remove(&head.id);
            // If the age has decreased, the particle was born again and starts a new trail.
            let is_older = |index: &mut usize| self.history.trails[*index].head.is_some_and(|it| head.age < it.age);
            if let Some(earlier_life) = found.take_if(is_older) {
                self.abandon(earlier_life);
            }
            let Some(index) = found.or_else(|| self.start(self.owners.map_or(0, |owners| owners[row]))) else {
                continue;
            };
            let History { trails, points, known_rows, unmatched, now, .. } = self.history;
            trails[index].head = Some(head);
            if points.follow(&mut trails[index], row, *now, self.may_share) {
                known_rows.set_trail(row, index);
            } else {
                unmatched.push(index);
            }
        }
    }

    fn end_unfollowed(mut self) {
        let mut unfollowed = std::mem::take(&mut self.history.unfollowed);
        unfollowed.drain().for_each(|(_, index)| self.abandon(index));
        self.history.unfollowed = unfollowed;
    }

    /// Ends a trail where its particle was last seen.
    fn abandon(&mut self, index: usize) {
        let History { trails, points, ended, .. } = self.history;
        trails[index].head = None;
        points.unshare(&mut trails[index]);
        ended.push((trails[index].end_time(&points.store), index));
    }

    /// Adds an empty trail if there is room, and returns its index. The caller gives it a point.
    fn start(&mut self, owner: u32) -> Option<usize> {
        if self.room == 0 {
            self.history.points.dropped += 1;
            return None;
        }
        self.room -= 1;
        let local_jumps = self.emitters.of_owner(owner).map_or(0, |emitter| emitter.local_jumps);
        self.history.trails.push(Trail::new(owner, local_jumps));
        Some(self.history.trails.len() - 1)
    }
}
