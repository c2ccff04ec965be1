//! A system's emitters and queued bursts, and the plan that they make for each step.

use super::admit::admit;
use super::carry::Carry;
use super::plan::Plan;
use super::run::{Run, Tint, WHOLE_STEP};
use super::slot::{Outlet, Slot};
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
    pub plan: Plan,
    /// The system's own pose, once it has been given one.
    pub parent: Option<Pose>,
    /// Whether the death policy applies `Rebirth`.
    pub revives: bool,
    /// Whether the whole system has been deactivated, which stops the rebirth of particles with no emitter.
    pub stopped: bool,
    pub dropped: u64,
    pub next_id: u32,
    /// Those that finished in the last step.
    pub finished: Vec<EmitterId>,
    /// Where the world's origin was before it was shifted.
    first_origin: Vec3,
    capacity: u32,
    owned: bool,
    slots: Vec<Slot>,
    vacant: Vec<u32>,
    queue: Vec<Run>,
    queued_births: u64,
    pulses: Vec<(f64, u32)>,
    /// Whether any emitter may be draining. While none is, settling costs nothing.
    draining: bool,
}

impl Emitters {
    pub fn new(capacity: u32, seed: u32, owned: bool) -> Self {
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
            owned,
            slots: Vec::new(),
            vacant: Vec::new(),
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
        check::at_most("the number of emitters", self.slots.len() - self.vacant.len() + 1, MAX_EMITTERS)?;
        let slot = Slot::new(emitter.checked()?, self.parent, local, SERIALS.fetch_add(1, Ordering::Relaxed));
        let id = EmitterId { index: self.vacant.pop().unwrap_or(self.slots.len() as u32), serial: slot.serial };
        match self.slots.get_mut(id.index as usize) {
            Some(vacant) => *vacant = slot,
            None => self.slots.push(slot),
        }
        self.plan.runs.clear();
        self.plan.runs.reserve(self.queue.capacity() + 2 * self.slots.len());
        self.finished.reserve(self.slots.len());
        self.vacant.reserve(self.slots.len());
        Ok(id)
    }

    pub fn get(&self, id: EmitterId) -> Option<&Slot> {
        self.slots.get(id.index as usize).filter(|slot| slot.serial == id.serial)
    }

    pub fn get_mut(&mut self, id: EmitterId) -> Option<&mut Slot> {
        self.slots.get_mut(id.index as usize).filter(|slot| slot.serial == id.serial)
    }

    /// The value of `Owner` in the particles of a live emitter.
    pub fn owner(&self, id: EmitterId) -> Option<u32> {
        self.get(id).map(|_| id.index + 1)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Slot> {
        self.slots.iter_mut().filter(|slot| slot.serial != 0)
    }

    pub fn deactivate(&mut self, id: EmitterId) {
        self.get_mut(id).map(Slot::deactivate);
        self.draining = true;
    }

    pub fn deactivate_all(&mut self) {
        self.iter_mut().for_each(Slot::deactivate);
        (self.stopped, self.draining) = (true, true);
    }

    pub fn remove(&mut self, id: EmitterId) {
        let owned = self.owned;
        let Some(slot) = self.get_mut(id) else { return };
        (slot.serial, slot.paused, slot.moved) = (0, false, false);
        slot.state = if owned { State::Draining } else { State::Finished };
        if owned {
            self.draining = true;
        } else {
            self.vacant.push(id.index);
        }
    }

    /// Queues a burst for the next step. Returns whether there was room.
    pub fn enqueue(&mut self, run: Run) -> bool {
        let count = u64::from(run.count).min(u64::from(self.capacity) - self.queued_births) as u32;
        self.dropped = self.dropped.saturating_add((run.count - count).into());
        self.queued_births += u64::from(count);
        self.queue.extend((count > 0).then_some(Run { count, ..run }));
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
        self.slots.iter().any(|slot| slot.state == State::Playing)
    }

    /// Whether particles are born again at the system's own pose, since it has never had an emitter.
    pub fn revives_alone(&self) -> bool {
        self.revives && !self.stopped && self.slots.is_empty()
    }

    pub fn shift_origin(&mut self, origin: Vec3) {
        self.parent.iter_mut().for_each(|parent| parent.position -= origin);
        self.first_origin -= origin;
        self.queue.iter_mut().for_each(|run| run.position -= origin);
        for slot in &mut self.slots {
            slot.world.position -= origin;
            slot.target.position -= origin;
            if self.parent.is_none() {
                slot.emitter.pose.position -= origin;
            }
        }
    }

    /// Works out a step of `dt` seconds, which has `later` more after it in this frame.
    pub fn plan(&mut self, dt: f32, later: u32) -> &Plan {
        let plan = &mut self.plan;
        (plan.dt, plan.later, plan.time) = (dt, dt * later as f32, plan.time + f64::from(dt));
        (plan.step, plan.serial) = (plan.step.wrapping_add(1), plan.serial + 1);
        plan.runs.clear();
        // A burst that has its own time waits for the frame's last step, which that time is counted back from.
        for run in self.queue.extract_if(.., |run| run.lived == WHOLE_STEP || later == 0) {
            self.queued_births -= u64::from(run.count);
            plan.runs.push(Run { lived: if run.lived == WHOLE_STEP { dt } else { run.lived }, ..run });
        }
        let bursts = plan.runs.len();
        self.play(1.0 / (later + 1) as f32);
        self.dropped = self.dropped.saturating_add(admit(&mut self.plan.runs, bursts, self.capacity));
        (self.plan.first_id, self.next_id) = (self.next_id, self.next_id.wrapping_add(self.plan.births()));
        if self.revives {
            self.find_shared_home();
        }
        &self.plan
    }

    fn play(&mut self, share: f32) {
        let Plan { dt, seed, step, serial, ref mut runs, ref mut carries, ref mut homes, .. } = self.plan;
        let (capacity, revives, pulses, dropped) = (self.capacity, self.revives, &mut self.pulses, &mut self.dropped);
        homes.clear();
        homes.resize(if revives { self.slots.len() + 1 } else { 0 }, Run::zeroed());
        let mut outlet = Outlet { dt, salt: mix(seed, step), capacity, revives, runs, homes, pulses, dropped };
        carries.clear();
        // Each step starts at another emitter, so that a full pool starves none of them.
        let (count, start) = (self.slots.len(), mix(step, seed) as usize % self.slots.len().max(1));
        for index in (start..start + count).map(|index| if index < count { index } else { index - count }) {
            let (owner, slot) = (index as u32 + 1, &mut self.slots[index]);
            let from = slot.moved.then(|| slot.travel(share));
            if self.owned && (slot.paused || slot.local && from.is_some()) {
                let mut carry =
                    from.filter(|_| slot.local).map_or(Carry::zeroed(), |from| Carry::between(from, slot.world));
                carry.paused = slot.paused.into();
                carries.resize(count + 1, Carry::zeroed());
                carries[owner as usize] = carry;
            }
            if slot.state == State::Playing {
                slot.last_played = serial;
            }
            slot.play(owner, from.as_ref(), &mut outlet);
            self.draining |= slot.state == State::Draining;
        }
    }

    /// Finds where particles with no owner are born again.
    fn find_shared_home(&mut self) {
        let playing = self.plan.homes.iter().copied().find(|home| home.count > 0);
        let own = Run::at(self.parent.unwrap_or(self.first_origin.into()), Tint::WHITE);
        self.plan.homes[0] = match playing {
            Some(home) if !self.owned => home,
            _ => Run { count: (playing.is_some() || self.revives_alone()).into(), ..own },
        };
        self.plan.homes.truncate(if self.owned { usize::MAX } else { 1 });
    }

    /// How many values of `Owner` the next census must tell apart: none while no emitter is draining.
    pub fn owners_to_count(&self) -> usize {
        if self.owned && self.draining { self.slots.len() + 1 } else { 0 }
    }

    /// Finishes the draining emitters for which `is_alive` found nothing after the step numbered `serial`.
    pub fn settle(&mut self, serial: u64, is_alive: impl Fn(usize) -> bool) {
        if !std::mem::take(&mut self.draining) {
            return;
        }
        for (index, slot) in (0..).zip(&mut self.slots).filter(|(_, slot)| slot.state == State::Draining) {
            if slot.paused || slot.last_played > serial || is_alive(index as usize + 1) {
                self.draining = true;
                continue;
            }
            slot.state = State::Finished;
            self.finished.extend((slot.serial != 0).then_some(EmitterId { index, serial: slot.serial }));
            if slot.serial == 0 || slot.self_removing {
                slot.serial = 0;
                self.vacant.push(index);
            }
        }
    }
}
