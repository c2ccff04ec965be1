//! Controlling the emitters of one group together.

use super::birth_run::{BirthRun, Tint};
use super::emitters::{Emitters, MAX_EMITTERS};
use super::group::{Group, Groups};
use super::live_emitter::{LiveEmitter, Move, clamp_time_scale};
use super::queue::Due;
use super::seed::{fold_own_seed, own_seed};
use super::{Burst, Emitter, Pose, Rate, State};
use crate::lanes::random::mix;
use crate::{Error, check};
use glam::Vec3;

/// The serial of every emitter in a group. No `EmitterId` has it.
const SERIAL: u64 = u64::MAX;

/// Making groups, and starting and freeing them.
impl Emitters {
    /// Emitters for `count` groups that are each like these, with `count` times the capacity. None is playing.
    ///
    /// The caller has checked that capacity.
    pub fn grouped(&self, count: usize) -> Result<Self, Error> {
        let kept = || self.list.iter().enumerate().filter(|(_, emitter)| emitter.serial != 0);
        let anchor = LiveEmitter::new(Emitter::new(Rate(0.0)).idle(), None, None, false, SERIAL);
        let pattern: Vec<_> = kept().map(|(_, emitter)| emitter.fresh_copy(None, SERIAL)).chain([anchor]).collect();
        let total = pattern.len().saturating_mul(count);
        check::at_most("the number of emitters in a pool's system", total, MAX_EMITTERS)?;

        let mut grouped = Self::new(self.capacity * count as u32, self.plan.seed, self.has_owner, self.columns);
        grouped.revives = self.revives;
        grouped.first_origin = self.first_origin;
        grouped.list = pattern.iter().cycle().take(total).cloned().collect();
        grouped.list.iter_mut().for_each(LiveEmitter::put_away);
        if !self.plan.emitter_values.is_empty() {
            let word = |index: usize, column| self.plan.emitter_values.get(index * self.columns + column).copied();
            let row = |index| (0..self.columns).map(move |column| word(index, column).unwrap_or(0));
            let rows: Vec<_> = kept().flat_map(|(index, _)| row(index)).chain(row(self.list.len())).collect();
            grouped.plan.emitter_values = rows.repeat(count);
        }
        // The memory is reserved now, so that a step allocates nothing.
        grouped.plan.runs.reserve(grouped.queue.reserved_bursts() + 2 * total);
        grouped.plan.paces.reserve(total + 1);
        grouped.groups = Groups::new(pattern, count);
        Ok(grouped)
    }

    /// Whether each group has as many emitters as `template`.
    pub fn is_grouped_from(&self, template: &Self) -> bool {
        template.list.iter().filter(|emitter| emitter.serial != 0).count() + 1 == self.groups.size()
    }

    /// Gives the emitters of every group the throttles of those in `template`.
    pub fn throttle_like(&mut self, template: &Self) {
        let throttles = template.list.iter().filter(|emitter| emitter.serial != 0).map(|emitter| emitter.throttle);
        self.groups.pattern.iter_mut().zip(throttles).for_each(|(emitter, throttle)| emitter.set_throttle(throttle));
        (0..self.groups.list.len()).for_each(|group| self.set_group_throttle(group, self.groups.list[group].throttle));
    }

    /// Makes the emitters of a free group new, at `pose`.
    pub fn start_group(&mut self, group: usize, pose: Pose) {
        self.groups.list[group].pose = pose;
        self.group_mut(group);
        for (emitter, pattern) in self.list[self.groups.emitters(group)].iter_mut().zip(&self.groups.pattern) {
            emitter.renew(pattern, pose);
        }
    }

    /// Stops the emitters of a group, and sets its settings back to their defaults.
    pub fn free_group(&mut self, group: usize) {
        let emitters = self.groups.emitters(group);
        self.group_mut(group).iter_mut().for_each(LiveEmitter::put_away);
        self.groups.throttles[emitters].fill(1.0);
        self.groups.set_look(group, Group::DEFAULT.tint, Group::DEFAULT.is_hidden);
        self.groups.list[group] = Group::DEFAULT;
    }

    /// Runs `groups`, which are in order, with no time scale. It pauses the others, and forgets their moves and bursts.
    pub fn run_only(&mut self, groups: &[usize]) {
        groups.iter().for_each(|&group| self.set_group_time_scale(group, 1.0));
        for other in (0..self.groups.list.len()).filter(|other| groups.binary_search(other).is_err()) {
            self.group_mut(other).iter_mut().for_each(LiveEmitter::put_away);
            self.pause_group(other, true);
            self.clear_group_queue(other);
        }
    }

    /// Takes one group back from a copy of these emitters, that has been [run](Self::run_only).
    pub fn take_back(&mut self, group: usize, copy: &mut Self) {
        self.clear_group_queue(group);
        copy.set_group_time_scale(group, self.groups.list[group].time_scale);
        copy.hand_over(group, self, group);
        self.plan.serial = copy.plan.serial;
        self.dropped = copy.dropped;
    }

    /// Exchanges the emitters of a group with those of a group in `to`, and moves its queued bursts there.
    ///
    /// `to` also goes on from this system's next `Id`, so that ids stay unique when the group comes back.
    pub fn hand_over(&mut self, group: usize, to: &mut Self, to_group: usize) {
        let (own_end, other_end) = (self.frame_end, to.frame_end);
        self.group_mut(group).swap_with_slice(to.group_mut(to_group));
        to.group_mut(to_group).iter_mut().for_each(|emitter| emitter.path.change_clock(own_end, other_end));
        let Group { tint, is_hidden, .. } = to.groups.list[to_group];
        to.groups.list[to_group] = Group { tint, is_hidden, ..self.groups.list[group] };
        to.next_id = self.next_id;

        let owner = to.groups.anchor_owner(to_group);
        let (plan, columns) = (&self.plan, self.columns);
        self.queue.remove(self.groups.owners(group), |due, run| {
            to.enqueue_with(due, BirthRun { owner, ..run }, plan.template_of(&run, columns));
        });
    }
}

/// The life cycle.
impl Emitters {
    /// The emitters of a group, which it reactivates together.
    fn group_mut(&mut self, group: usize) -> &mut [LiveEmitter] {
        self.active_mut(self.groups.emitters(group))
    }

    /// The emitters of a group, without its anchor.
    fn playable(&mut self, group: usize) -> &mut [LiveEmitter] {
        self.group_mut(group).split_last_mut().expect("a group has an anchor").1
    }

    fn anchor(&mut self, group: usize) -> &mut LiveEmitter {
        self.group_mut(group).last_mut().expect("a group has an anchor")
    }

    #[inline]
    pub fn is_group_playing(&self, group: usize) -> bool {
        self.list[self.groups.emitters(group)].iter().any(|emitter| emitter.state == State::Playing)
    }

    /// Whether the particles of a group are born again at its pose, because it has no emitter.
    pub fn group_revives_without_emitter(&self, group: usize) -> bool {
        self.revives && self.groups.size() == 1 && !self.groups.list[group].stopped
    }

    pub fn group_has_queue(&self, group: usize) -> bool {
        self.queue.has_any(self.groups.owners(group))
    }

    pub fn clear_group_queue(&mut self, group: usize) {
        self.queue.remove(self.groups.owners(group), |_, _| {});
    }

    pub fn activate_group(&mut self, group: usize) {
        self.pause_group(group, false);
        self.groups.list[group].stopped = false;
        self.playable(group).iter_mut().for_each(LiveEmitter::activate);
    }

    pub fn restart_group(&mut self, group: usize) {
        self.activate_group(group);
        self.playable(group).iter_mut().for_each(LiveEmitter::restart);
        self.anchor(group).seed_births = 0;
    }

    pub fn deactivate_group(&mut self, group: usize) {
        self.pause_group(group, false);
        self.groups.list[group].stopped = true;
        self.playable(group).iter_mut().for_each(LiveEmitter::deactivate);
    }

    pub fn pause_group(&mut self, group: usize, paused: bool) {
        self.groups.list[group].paused = paused;
        self.group_mut(group).iter_mut().for_each(|emitter| emitter.set_paused(paused));
    }
}

/// The settings. Their values have been checked.
impl Emitters {
    pub fn move_group(&mut self, group: usize, pose: Pose, how: Move) {
        let now = self.frame_end;
        self.groups.list[group].pose = pose;
        self.playable(group).iter_mut().for_each(|emitter| emitter.set_target(None, Some(pose), how, now));
    }

    pub fn set_group_velocity(&mut self, group: usize, velocity: Option<Vec3>) {
        let now = self.frame_end;
        self.groups.list[group].velocity = velocity;
        self.playable(group).iter_mut().for_each(|emitter| emitter.path.set_velocity(velocity, now));
    }

    pub fn set_group_throttle(&mut self, group: usize, throttle: f32) {
        self.groups.list[group].throttle = throttle;
        for (index, pattern) in self.groups.emitters(group).zip(&self.groups.pattern) {
            self.list[index].set_throttle(pattern.throttle * self.groups.throttles[index] * throttle);
        }
    }

    /// Sets the throttle of one emitter in a group. An index past its emitters does nothing.
    pub fn set_throttle_in_group(&mut self, group: usize, emitter: usize, throttle: f32) {
        if let Some(index) = self.groups.emitters(group).nth(emitter) {
            self.groups.throttles[index] = throttle;
            self.set_group_throttle(group, self.groups.list[group].throttle);
        }
    }

    pub fn set_group_time_scale(&mut self, group: usize, scale: f32) {
        self.groups.list[group].time_scale = scale;
        self.group_mut(group);
        for (emitter, pattern) in self.list[self.groups.emitters(group)].iter_mut().zip(&self.groups.pattern) {
            emitter.set_time_scale(clamp_time_scale(pattern.time_scale * scale));
        }
    }

    /// `system` is the index of this system in its effect, so that equal systems get different seeds.
    pub fn reseed_group(&mut self, group: usize, seed: u64, system: u32) {
        self.groups.list[group].seed = seed;
        let seed = mix(fold_own_seed(seed), system);
        let emitters = self.list[self.groups.emitters(group)].iter_mut().zip(&self.groups.pattern);
        for (index, (emitter, pattern)) in (0..).zip(emitters) {
            emitter.reseed(own_seed(seed, pattern.emitter.seed.wrapping_add(index)));
        }
    }
}

/// The births at an anchor.
impl Emitters {
    /// Checks a burst, and places it within a group.
    pub fn group_burst_run(&mut self, group: usize, burst: Burst) -> Result<(Due, BirthRun), Error> {
        let Group { pose, velocity, time_scale, .. } = self.groups.list[group];
        let (due, run) = burst.birth_run(Some(pose))?;
        let mut run = BirthRun { velocity: velocity.unwrap_or_default(), ..run };
        if time_scale > 0.0 {
            run.scale_rates(time_scale);
        }
        Ok((due, self.at_anchor(group, run)))
    }

    /// Gives a run to the anchor of a group. It gets the anchor's seed, unless it has one.
    pub fn at_anchor(&mut self, group: usize, run: BirthRun) -> BirthRun {
        // The queue is shared, so one group must not fill it with births that it has no room for.
        let count = run.count.min(self.capacity / self.groups.list.len() as u32);
        self.dropped = self.dropped.saturating_add((run.count - count).into());
        let run = BirthRun { count, owner: self.groups.anchor_owner(group), ..run };
        if run.seed != 0 {
            return run;
        }
        let anchor = self.anchor(group);
        anchor.seed_births = anchor.seed_births.wrapping_add(count);
        BirthRun { seed: anchor.emitter.seed, seed_births: anchor.seed_births, ..run }
    }

    /// Sets the rebirth run of each anchor. It follows the rule for the particles of a system that have no `Owner`.
    pub(super) fn plan_rebirth_at_anchors(&mut self) {
        for group in 0..self.groups.list.len() {
            let owner = self.groups.anchor_owner(group);
            let is_muted = self.list[owner as usize - 1].density.is_none();
            if !is_muted && (self.is_group_playing(group) || self.group_revives_without_emitter(group)) {
                let at_group = BirthRun::at(&self.groups.list[group].pose.into(), Tint::WHITE);
                self.plan.rebirth_runs[owner as usize] = BirthRun { count: 1, owner, ..at_group };
            }
        }
    }
}
