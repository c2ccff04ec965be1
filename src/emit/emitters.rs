//! A system's emitters and queued bursts, and the plan that they make for each step.

use super::admit::admit;
use super::birth_run::{BirthRun, Tint, WHOLE_STEP};
use super::live_emitter::{Emission, LiveEmitter};
use super::plan::Plan;
use super::pose_delta::PoseDelta;
use super::{Emitter, EmitterId, Pose, State};
use crate::lanes::random::mix;
use crate::{Error, check};
use bytemuck::Zeroable;
use glam::Vec3;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) const MAX_EMITTERS: usize = 1 << 20;

/// How many bursts a frame can hold before the queue has to grow.
const RESERVED_BURSTS: usize = 512;

#[derive(Clone, Debug)]
pub(crate) struct Emitters {
    /// The latest step.
    pub plan: Plan,
    /// The system's own pose, once it has been given one.
    pub parent: Option<Pose>,
    /// Whether the death policy applies `Rebirth`.
    pub revives: bool,
    /// Whether the whole system has been deactivated. That stops the rebirth of particles with no emitter.
    pub stopped: bool,
    /// The births that were removed before they reached the pool.
    pub dropped: u64,
    /// The `Id` of the next birth.
    pub next_id: u32,
    /// The emitters that finished in the last frame.
    pub finished: Vec<EmitterId>,
    /// Where the world's origin was before it was first shifted.
    first_origin: Vec3,
    capacity: u32,
    /// Whether the layout has the `Owner` part.
    has_owner: bool,
    /// Indexed by `Owner` minus one.
    list: Vec<LiveEmitter>,
    /// The indices in `list` that can be reused.
    free: Vec<u32>,
    /// The bursts that wait for a step.
    queue: Vec<BirthRun>,
    queued_births: u64,
    pulses: Vec<(f64, u32)>,
    /// Whether any emitter may be draining. While none is, `finish_drained` costs nothing.
    draining: bool,
}

impl Emitters {
    pub fn new(capacity: u32, seed: u32, has_owner: bool) -> Self {
        let bursts = RESERVED_BURSTS.min(capacity as usize);
        Self {
            plan: Plan { seed, runs: Vec::with_capacity(bursts), ..Plan::default() },
            parent: None,
            revives: false,
            stopped: false,
            dropped: 0,
            next_id: 0,
            finished: Vec::new(),
            first_origin: Vec3::ZERO,
            capacity,
            has_owner,
            list: Vec::new(),
            free: Vec::new(),
            queue: Vec::with_capacity(bursts),
            queued_births: 0,
            pulses: Vec::with_capacity(8),
            draining: false,
        }
    }

    pub fn capacity(&self) -> usize {
        self.capacity as usize
    }

    pub fn add(&mut self, emitter: Emitter, local: bool) -> Result<EmitterId, Error> {
        static SERIALS: AtomicU64 = AtomicU64::new(1);
        check::at_most("the number of emitters", self.list.len() - self.free.len() + 1, MAX_EMITTERS)?;
        let emitter = LiveEmitter::new(emitter.checked()?, self.parent, local, SERIALS.fetch_add(1, Ordering::Relaxed));
        let id = EmitterId { index: self.free.pop().unwrap_or(self.list.len() as u32), serial: emitter.serial };
        match self.list.get_mut(id.index as usize) {
            Some(removed) => *removed = emitter,
            None => self.list.push(emitter),
        }
        // The memory is reserved now, so that a step allocates nothing.
        self.plan.runs.clear();
        self.plan.runs.reserve(self.queue.capacity() + 2 * self.list.len());
        self.finished.reserve(self.list.len());
        self.free.reserve(self.list.len());
        Ok(id)
    }

    pub fn get(&self, id: EmitterId) -> Option<&LiveEmitter> {
        self.list.get(id.index as usize).filter(|emitter| emitter.serial == id.serial)
    }

    pub fn get_mut(&mut self, id: EmitterId) -> Option<&mut LiveEmitter> {
        self.list.get_mut(id.index as usize).filter(|emitter| emitter.serial == id.serial)
    }

    /// The value of `Owner` in the particles of an emitter, unless it has been removed.
    pub fn owner(&self, id: EmitterId) -> Option<u32> {
        self.get(id).map(|_| id.index + 1)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut LiveEmitter> {
        self.list.iter_mut().filter(|emitter| emitter.serial != 0)
    }

    pub fn deactivate(&mut self, id: EmitterId) {
        self.get_mut(id).map(LiveEmitter::deactivate);
        self.draining = true;
    }

    pub fn deactivate_all(&mut self) {
        self.iter_mut().for_each(LiveEmitter::deactivate);
        self.stopped = true;
        self.draining = true;
    }

    /// Sets the schedules, the time, the random numbers and the counts back to their start.
    pub fn rewind(&mut self) {
        self.clear_queue();
        self.finished.clear();
        self.iter_mut().for_each(LiveEmitter::rewind);
        self.plan.time = 0.0;
        self.plan.step = 0;
        self.next_id = 0;
        self.dropped = 0;
    }

    pub fn remove(&mut self, id: EmitterId) {
        let has_owner = self.has_owner;
        let Some(emitter) = self.get_mut(id) else { return };
        emitter.serial = 0;
        emitter.paused = false;
        emitter.moved = false;
        if has_owner {
            // Its particles still hold its index, so that is freed when they have died.
            emitter.state = State::Draining;
            self.draining = true;
        } else {
            emitter.state = State::Finished;
            self.free.push(id.index);
        }
    }

    /// Queues a burst for the next step. Returns whether there was room for any of it.
    pub fn enqueue(&mut self, run: BirthRun) -> bool {
        let count = u64::from(run.count).min(u64::from(self.capacity) - self.queued_births) as u32;
        self.dropped = self.dropped.saturating_add((run.count - count).into());
        self.queued_births += u64::from(count);
        self.queue.extend((count > 0).then_some(BirthRun { count, ..run }));
        count > 0
    }

    pub fn clear_queue(&mut self) {
        self.queue.clear();
        self.plan.templates.clear();
        self.queued_births = 0;
    }

    pub fn has_queue(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn any_playing(&self) -> bool {
        self.list.iter().any(|emitter| emitter.state == State::Playing)
    }

    /// Whether particles are born again at the system's own pose, because it has never had an emitter.
    pub fn revives_without_emitter(&self) -> bool {
        self.revives && !self.stopped && self.list.is_empty()
    }

    pub fn shift_origin(&mut self, origin: Vec3) {
        self.parent.iter_mut().for_each(|parent| parent.position -= origin);
        self.first_origin -= origin;
        self.queue.iter_mut().for_each(|run| run.position -= origin);
        for live in &mut self.list {
            live.world.position -= origin;
            live.target.position -= origin;
            if self.parent.is_none() {
                live.emitter.pose.position -= origin;
            }
        }
    }

    /// Makes the plan for a step of `dt` seconds. `steps_left` more steps follow it in this frame.
    pub fn plan_step(&mut self, dt: f32, steps_left: u32) -> &Plan {
        let plan = &mut self.plan;
        plan.dt = dt;
        plan.rest_of_frame = dt * steps_left as f32;
        plan.time += f64::from(dt);
        plan.step = plan.step.wrapping_add(1);
        plan.serial += 1;
        plan.runs.clear();
        // A burst with its own `lived` waits for the last step, because that time is counted from the end of the frame.
        for run in self.queue.extract_if(.., |run| run.lived == WHOLE_STEP || steps_left == 0) {
            self.queued_births -= u64::from(run.count);
            plan.runs.push(BirthRun { lived: if run.lived == WHOLE_STEP { dt } else { run.lived }, ..run });
        }
        let bursts = plan.runs.len();
        self.move_and_emit(1.0 / (steps_left + 1) as f32);
        self.dropped = self.dropped.saturating_add(admit(&mut self.plan.runs, bursts, self.capacity));
        self.plan.first_id = self.next_id;
        self.next_id = self.next_id.wrapping_add(self.plan.births());
        if self.revives {
            self.plan_rebirth_without_owner();
        }
        &self.plan
    }

    /// Moves each emitter by `share` of the remaining way to its target, and adds its births to the plan.
    fn move_and_emit(&mut self, share: f32) {
        let Plan { dt, seed, step, serial, ref mut runs, ref mut pose_deltas, ref mut rebirth_runs, .. } = self.plan;
        let count = self.list.len();
        pose_deltas.clear();
        rebirth_runs.clear();
        rebirth_runs.resize(if self.revives { count + 1 } else { 0 }, BirthRun::zeroed());
        let mut emission = Emission {
            dt,
            salt: mix(seed, step),
            capacity: self.capacity,
            revives: self.revives,
            runs,
            rebirth_runs,
            pulses: &mut self.pulses,
            dropped: &mut self.dropped,
        };
        // Each step starts at a different emitter, so that all of them get room in a full pool.
        let start = mix(step, seed) as usize % count.max(1);
        for index in (start..start + count).map(|index| if index < count { index } else { index - count }) {
            let owner = index as u32 + 1;
            let emitter = &mut self.list[index];
            let from = emitter.moved.then(|| emitter.move_towards_target(share));
            if self.has_owner && (emitter.paused || emitter.local && from.is_some()) {
                let local_from = from.filter(|_| emitter.local);
                let mut delta = local_from.map_or(PoseDelta::zeroed(), |from| PoseDelta::between(from, emitter.world));
                delta.paused = emitter.paused.into();
                pose_deltas.resize(count + 1, PoseDelta::zeroed());
                pose_deltas[owner as usize] = delta;
            }
            if emitter.state == State::Playing {
                emitter.last_played = serial;
            }
            emitter.play(owner, from.as_ref(), &mut emission);
            self.draining |= emitter.state == State::Draining;
        }
    }

    /// Sets the rebirth run at index 0, which is for particles that have no `Owner`.
    fn plan_rebirth_without_owner(&mut self) {
        let playing = self.plan.rebirth_runs.iter().copied().find(|run| run.count > 0);
        let at_system = BirthRun::at(self.parent.unwrap_or(self.first_origin.into()), Tint::WHITE);
        self.plan.rebirth_runs[0] = match playing {
            Some(run) if !self.has_owner => run,
            _ => BirthRun { count: (playing.is_some() || self.revives_without_emitter()).into(), ..at_system },
        };
        if !self.has_owner {
            self.plan.rebirth_runs.truncate(1);
        }
    }

    /// How many values of `Owner` the pool must look for. It is 0 while no emitter is draining.
    pub fn owners_to_find(&self) -> usize {
        if self.has_owner && self.draining { self.list.len() + 1 } else { 0 }
    }

    /// Finishes each draining emitter that has no particles left.
    ///
    /// `has_particles` takes an `Owner`. Its answers date from the step with this `serial`.
    pub fn finish_drained(&mut self, serial: u64, has_particles: impl Fn(usize) -> bool) {
        if !std::mem::take(&mut self.draining) {
            return;
        }
        for (index, emitter) in (0..).zip(&mut self.list).filter(|(_, emitter)| emitter.state == State::Draining) {
            if emitter.paused || emitter.last_played > serial || has_particles(index as usize + 1) {
                self.draining = true;
                continue;
            }
            emitter.state = State::Finished;
            self.finished.extend((emitter.serial != 0).then_some(EmitterId { index, serial: emitter.serial }));
            if emitter.serial == 0 || emitter.remove_when_finished {
                emitter.serial = 0;
                self.free.push(index);
            }
        }
    }
}
