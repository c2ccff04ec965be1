//! A system's emitters and queued bursts. `planning.rs` turns them into the plan of a step.

use super::birth_run::BirthRun;
use super::density::Density;
use super::group::Groups;
use super::index_set::IndexSet;
use super::live_emitter::{LiveEmitter, Move};
use super::plan::Plan;
use super::queue::{Due, Queue};
use super::{Burst, Emitter, EmitterId, Pose, State};
use crate::{Error, check};
use glam::Vec3;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) const MAX_EMITTERS: usize = 1 << 20;

/// Room for the runs of a few emitters, so that adding the first does not double the list.
const RESERVED_RUNS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Emitters {
    /// The latest step.
    pub plan: Plan,
    /// The system's own pose, once it has been given one.
    pub parent: Option<Pose>,
    /// The velocity that the game has given to the whole system.
    pub(super) velocity: Option<Vec3>,
    /// The seconds of all frames so far. It is never reset, and includes the time that no fixed step covers yet.
    pub(super) frame_end: f64,
    /// Multiplies the throttle of each emitter.
    pub throttle: f32,
    /// That of the births that have no emitter.
    pub density: Density,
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
    pub groups: Groups,
    /// Where the world's origin was before it was first shifted.
    pub first_origin: Vec3,
    pub(super) capacity: u32,
    /// Whether the layout has the `Owner` part.
    pub(super) has_owner: bool,
    /// How many columns the layout has.
    pub(super) columns: usize,
    /// Indexed by `Owner` minus one.
    pub(super) list: Vec<LiveEmitter>,
    /// The indices in `list` that can be reused.
    pub(super) free: Vec<u32>,
    /// The indices in `list` that steps leave out. Change an emitter only through [`active_mut`](Self::active_mut).
    pub(super) dormant: IndexSet,
    pub(super) catch_up: Option<Box<CatchUp>>,
    pub(super) queue: Queue,
    pub(super) pulses: Vec<(f64, u32)>,
    /// Whether any emitter may be draining. While none is, `finish_drained` costs nothing.
    pub(super) draining: bool,
}

/// What `catch_up.rs` works with. It is kept between uses for its memory.
#[derive(Clone, Debug)]
pub(super) struct CatchUp {
    /// Each with its `Owner`.
    pub copies: Vec<(u32, LiveEmitter)>,
    /// The bursts that wait for a real step, and their templates.
    pub queue: Queue,
    pub templates: Vec<u32>,
}

impl Emitters {
    pub fn new(capacity: u32, seed: u32, has_owner: bool, columns: usize) -> Self {
        let queue = Queue::new(capacity);
        Self {
            plan: Plan {
                seed,
                runs: Vec::with_capacity(queue.reserved_bursts() + RESERVED_RUNS.min(2 * capacity as usize)),
                ..Plan::default()
            },
            parent: None,
            velocity: None,
            frame_end: 0.0,
            throttle: 1.0,
            density: Some(1.0),
            revives: false,
            stopped: false,
            dropped: 0,
            next_id: 0,
            finished: Vec::new(),
            groups: Groups::default(),
            first_origin: Vec3::ZERO,
            capacity,
            has_owner,
            columns,
            list: Vec::new(),
            free: Vec::new(),
            dormant: IndexSet::default(),
            catch_up: None,
            queue,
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
        let serial = SERIALS.fetch_add(1, Ordering::Relaxed);
        let mut emitter = LiveEmitter::new(emitter.checked()?, self.parent, self.velocity, local, serial);
        emitter.set_density(self.density);
        let id = EmitterId { index: self.free.pop().unwrap_or(self.list.len() as u32), serial: emitter.serial };
        self.dormant.remove(id.index as usize);
        match self.list.get_mut(id.index as usize) {
            Some(removed) => *removed = emitter,
            // A first push would reserve room for four.
            None if id.index == 0 => self.list = vec![emitter],
            None => self.list.push(emitter),
        }
        // The memory is reserved now, so that a step allocates nothing.
        self.plan.runs.clear();
        self.plan.runs.reserve(self.queue.reserved_bursts() + 2 * self.list.len());
        self.finished.reserve(self.list.len());
        self.free.reserve(self.list.len());
        Ok(id)
    }

    pub fn get(&self, id: EmitterId) -> Option<&LiveEmitter> {
        self.list.get(id.index as usize).filter(|emitter| emitter.serial == id.serial)
    }

    pub fn get_mut(&mut self, id: EmitterId) -> Option<&mut LiveEmitter> {
        self.get(id)?;
        self.active_mut(id.index as usize..id.index as usize + 1).first_mut()
    }

    /// The value of `Owner` in the particles of an emitter, unless it has been removed.
    pub fn owner(&self, id: EmitterId) -> Option<u32> {
        self.get(id).map(|_| id.index + 1)
    }

    /// The emitter of the particles with this `Owner`, even if it has been removed.
    #[cfg(feature = "render")]
    pub fn of_owner(&self, owner: u32) -> Option<&LiveEmitter> {
        self.list.get((owner as usize).checked_sub(1)?)
    }

    /// The emitter of each `Owner` from 1, even if it has been removed.
    #[cfg(feature = "render")]
    pub fn by_owner(&self) -> impl Iterator<Item = &LiveEmitter> {
        self.list.iter()
    }

    /// For each of the latest jumps of each emitter, its `Owner` and the `Id` of the first birth after it.
    #[cfg(feature = "gpu")]
    pub fn jumps(&self) -> impl Iterator<Item = [u32; 2]> {
        (1..).zip(&self.list).flat_map(|(owner, emitter)| emitter.gaps.iter().map(move |&id| [owner, id]))
    }

    /// Moves one emitter, or with no `id` the whole system.
    pub fn set_pose(&mut self, id: Option<EmitterId>, pose: Pose, how: Move) {
        let Self { parent, frame_end, .. } = *self;
        if let Some(id) = id {
            self.get_mut(id).into_iter().for_each(|live| live.set_target(Some(pose), parent, how, frame_end));
        } else {
            self.parent = Some(pose);
            self.iter_mut().for_each(|live| live.set_target(None, Some(pose), how, frame_end));
        }
    }

    /// Gives a velocity to one emitter, or with no `id` to the whole system.
    pub fn set_velocity(&mut self, id: Option<EmitterId>, velocity: Option<Vec3>) {
        let now = self.frame_end;
        if let Some(id) = id {
            self.get_mut(id).into_iter().for_each(|live| live.path.set_velocity(velocity, now));
        } else {
            self.velocity = velocity;
            self.iter_mut().for_each(|live| live.path.set_velocity(velocity, now));
        }
    }

    /// The row of values that the newborns of an emitter start from, unless it has been removed.
    ///
    /// The first call for an emitter fills that row with `defaults`.
    pub fn values_mut(
        &mut self,
        id: EmitterId,
        defaults: impl Iterator<Item = u32>,
    ) -> Result<Option<&mut [u32]>, Error> {
        if self.get(id).is_none() {
            return Ok(None);
        }
        let (values, words) = (&mut self.plan.emitter_values, self.list.len() * self.columns);
        values.try_reserve(words - values.len()).map_err(|_| Error::OutOfMemory { capacity: self.list.len() })?;
        values.resize(words, 0);
        let row = &mut values[id.index as usize * self.columns..][..self.columns];
        let emitter = &mut self.list[id.index as usize];
        if std::mem::replace(&mut emitter.template, BirthRun::OWN_VALUES) == 0 {
            emitter.forget_run();
            row.iter_mut().zip(defaults).for_each(|(word, default)| *word = default);
        }
        Ok(Some(row))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut LiveEmitter> {
        self.active_mut(0..self.list.len()).iter_mut().filter(|emitter| emitter.serial != 0)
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
        self.iter_mut().for_each(LiveEmitter::restart);
        self.list.iter_mut().for_each(|emitter| emitter.gaps.clear());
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
        emitter.set_time_scale(1.0);
        emitter.path.is_active = false;
        if has_owner {
            // Its particles still hold its index, so that is freed when they have died.
            emitter.state = State::Draining;
            self.draining = true;
        } else {
            emitter.state = State::Finished;
            self.free.push(id.index);
        }
    }

    /// Checks a burst, and places it within the system.
    pub fn burst_run(&self, burst: Burst) -> Result<(Due, BirthRun), Error> {
        let (due, run) = burst.birth_run(self.parent)?;
        Ok((due, BirthRun { velocity: self.velocity.unwrap_or_default(), ..run }))
    }

    /// Queues a burst. Returns whether there was room for any of it.
    pub fn enqueue(&mut self, due: Due, run: BirthRun) -> bool {
        // The step that takes the burst could not report a lack of memory.
        let more_runs = (self.queue.len() + 1).saturating_sub(self.plan.runs.len());
        let queued = if self.plan.runs.try_reserve(more_runs).is_ok() { self.queue.push(due, run) } else { 0 };
        self.dropped = self.dropped.saturating_add((run.count - queued).into());
        queued > 0
    }

    /// Queues a burst whose newborns start from `template`, if there is one. Returns the queue's copy of it.
    pub fn enqueue_with(&mut self, due: Due, run: BirthRun, template: Option<&[u32]>) -> Option<&mut [u32]> {
        let start = self.plan.templates.len();
        if self.plan.templates.try_reserve(self.columns).is_err() {
            self.dropped = self.dropped.saturating_add(run.count.into());
            return None;
        }
        let number = template.map_or(0, |_| (start / self.columns.max(1) + 1) as u32);
        self.enqueue(due, BirthRun { template: number, ..run }).then_some(())?;
        self.plan.templates.extend_from_slice(template?);
        Some(&mut self.plan.templates[start..])
    }

    pub fn clear_queue(&mut self) {
        self.queue.clear();
        self.plan.templates.clear();
    }

    pub fn has_queue(&self) -> bool {
        self.queue.len() > 0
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
        self.queue.shift_origin(origin);
        self.groups.list.iter_mut().for_each(|group| group.pose.position -= origin);
        let is_in_world = self.parent.is_none() && self.groups.is_empty();
        for live in self.active_mut(0..self.list.len()) {
            live.shift_origin(origin);
            if is_in_world {
                live.emitter.pose.position -= origin;
            }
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
                self.dormant.remove(index as usize);
                self.free.push(index);
            }
        }
    }
}
