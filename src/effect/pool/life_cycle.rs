//! Stepping a pool, and controlling all its plays together.

use super::pool::EffectPool;
use crate::affect::Hit;
use crate::{Bounds, Counters, Error, check};
use glam::{Vec3, Vec4};

impl EffectPool {
    /// Simulates `dt` seconds in every play, as [`Effect::step`](crate::Effect::step) does.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.shared.step(dt)?;
        self.end_frame(dt);
        Ok(())
    }

    /// Like [`step`](Self::step), with a ray query as in [`Effect::step_with_rays`](crate::Effect::step_with_rays).
    pub fn step_with_rays(&mut self, dt: f32, rays: impl Fn(Vec3, Vec3) -> Option<Hit> + Sync) -> Result<(), Error> {
        self.shared.step_with_rays(dt, rays)?;
        self.end_frame(dt);
        Ok(())
    }

    /// Stops the time of every play until the pool is resumed.
    pub fn pause(&mut self) {
        self.shared.pause();
    }

    /// Ends the pause of the pool. A play that was paused by itself stays so.
    pub fn resume(&mut self) {
        self.shared.resume();
    }

    /// Multiplies the `dt` of later steps, on top of the time scale of each play.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        self.shared.set_time_scale(scale)
    }

    /// Multiplies every rate, on top of the throttle of each play.
    pub fn set_throttle(&mut self, throttle: f32) -> Result<(), Error> {
        self.shared.set_throttle(throttle)?;
        self.spare.iter_mut().try_for_each(|spare| spare.set_throttle(throttle))
    }

    /// Multiplies the colour of all its draws by a linear colour, on top of the tint of each play.
    pub fn set_tint(&mut self, tint: impl Into<Vec4>) -> Result<(), Error> {
        self.shared.set_tint(tint)
    }

    /// Makes `origin` the new origin of the world, as [`Effect::shift_origin`](crate::Effect::shift_origin) does.
    pub fn shift_origin(&mut self, origin: impl Into<Vec3>) -> Result<(), Error> {
        let origin = origin.into();
        self.shared.shift_origin(origin)?;
        self.spare.iter_mut().try_for_each(|spare| spare.shift_origin(origin))
    }

    /// The box around the particles of all its plays, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        self.shared.bounds()
    }

    /// The sums of the counters of all its plays, with those that have finished.
    pub fn counters(&self) -> Counters {
        self.shared.counters()
    }

    /// Ages the plays, and frees those that have finished.
    fn end_frame(&mut self, dt: f32) {
        self.finished.clear();
        if self.is_paused() {
            return;
        }
        let first = self.shared.systems[0].simulation();
        let seconds = f64::from((dt * first.clock.scale).min(check::LARGEST));
        let start = self.time;
        self.time += seconds;
        let mut rest = 0..self.slots.len();
        for index in std::iter::from_fn(|| first.emitters.next_active(&mut rest)).flatten() {
            let (slot, group) = (&mut self.slots[index], &first.emitters.groups.list[index]);
            if !slot.is_in_use {
                continue;
            }
            let dormant_seconds = start - std::mem::replace(&mut slot.aged_at, self.time);
            slot.age += dormant_seconds;
            if group.paused {
                continue;
            }
            slot.age += seconds * f64::from(group.time_scale);
            // Most plays have a playing emitter in their first system, and that test needs no virtual call.
            if slot.has_started
                && !first.emitters.is_group_playing(index)
                && self.shared.is_group_empty(index)
                && !self.shared.is_group_playing(index)
            {
                slot.is_in_use = false;
                self.finished.extend(slot.id);
            }
        }
        #[cfg(feature = "render")]
        if !self.finished.is_empty() {
            for (system, history, style) in self.shared.draw_list.histories_mut() {
                let groups = &self.shared.systems[system].simulation().emitters.groups;
                // The trails that outlive a play are visible.
                let hidden = self.finished.iter().filter(|id| groups.list[id.index].is_hidden);
                hidden.for_each(|id| history.clear_owners(groups.owners(id.index)));
                history.disown(groups, &|index| !self.slots[index].is_in_use, style);
            }
        }
        (0..self.finished.len()).for_each(|nth| self.release(self.finished[nth].index));
    }
}
