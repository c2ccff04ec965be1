//! Taking over the running state of other emitters, when an effect is loaded again.

use super::emitters::Emitters;

impl Emitters {
    /// Whether it has as many emitters and groups as `old`.
    pub fn can_adopt(&self, old: &Self) -> bool {
        let living = |emitters: &Self| emitters.list.iter().filter(|emitter| emitter.serial != 0).count();
        self.list.len() == old.list.len()
            && living(self) >= living(old)
            && self.groups.list.len() == old.groups.list.len()
    }

    /// Goes on from where `old` is, with its own schedules, poses, tints and values. The ids of `old` then work.
    ///
    /// Queued bursts that have values are lost, because the columns may differ.
    pub fn adopt(&mut self, old: &Self) {
        // Only the poses that are in the world move with its origin.
        if old.parent.is_none() && old.groups.is_empty() {
            self.shift_origin(self.first_origin - old.first_origin);
        }
        self.first_origin = old.first_origin;
        self.parent = old.parent;
        self.velocity = old.velocity;
        self.frame_end = old.frame_end;
        self.stopped = old.stopped;
        self.dropped = old.dropped;
        self.next_id = old.next_id;
        self.draining = old.draining;
        self.free.clone_from(&old.free);
        self.dormant.clone_from(&old.dormant);
        self.plan.time = old.plan.time;
        self.plan.step = old.plan.step;
        self.plan.serial = old.plan.serial;

        for (group, &settings) in old.groups.list.iter().enumerate() {
            self.groups.set_look(group, settings.tint, settings.is_hidden);
            self.groups.list[group] = settings;
        }
        self.groups.throttles.clone_from(&old.groups.throttles);
        for (owner, (emitter, old)) in (1..).zip(self.list.iter_mut().zip(&old.list)) {
            let group = self.groups.of_owner(owner).map(|group| self.groups.list[group].pose);
            emitter.adopt(old, group.or(self.parent), self.frame_end);
            if group.is_some() {
                emitter.emitter.seed = old.emitter.seed;
            }
        }

        // The new effect may scale in another way, or not at all.
        self.active_mut(0..self.list.len()).iter_mut().for_each(|emitter| emitter.set_density(Some(1.0)));

        self.clear_queue();
        for (due, run) in old.queue.iter().filter(|(_, run)| run.template == 0) {
            self.enqueue(due, run);
        }
    }
}
