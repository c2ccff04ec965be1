//! Reading where each site is, and making those that sleep dormant.
//!
//! A move reactivates a dormant emitter, so only the others need to be read.

use super::WhenCulled;
use super::host::Host;
use super::sites::{Estimate, Sites, Stage, Unit};
use crate::emit::State;
use crate::emit::live_emitter::LiveEmitter;
use crate::sim::simulation::Simulation;
use glam::Vec3;

impl Sites {
    pub(super) fn survey(&mut self, host: &mut dyn Host) {
        let estimate = *self.estimate.get_or_insert_with(|| Estimate::of(host, &self.scaling));
        if self.unit == Unit::Whole {
            return self.survey_whole(host, estimate);
        }
        let emitters = &host.first_system().emitters;
        let mut rest = 0..emitters.len() / emitters.groups.size().max(1);
        self.reserve(rest.end);
        while let Some(sites) = host.first_system().emitters.next_active(&mut rest) {
            for site in sites {
                match self.unit {
                    Unit::Group => self.survey_group(host, site, estimate),
                    _ => self.survey_emitter(host.first_system(), site, estimate),
                }
            }
        }
    }

    fn survey_whole(&mut self, host: &mut dyn Host, estimate: Estimate) {
        let (mut min, mut max, mut radius) = (Vec3::INFINITY, Vec3::NEG_INFINITY, 0f32);
        let mut is_busy = false;
        host.each_system(|system| {
            is_busy |= !matches!(system.state(), State::Idle | State::Finished);
            for (center, scale) in system.emitters.described().map(|emitter| place_in_world(system, emitter)) {
                (min, max, radius) = (min.min(center), max.max(center), radius.max(scale));
            }
        });
        if min.x > max.x {
            let first = host.first_system();
            let pose = first.pose().unwrap_or(first.emitters.first_origin.into());
            (min, max, radius) = (pose.position, pose.position, pose.scale.abs().max_element());
        }
        if self.list.is_empty() || (is_busy && self.is_cleared(0)) {
            self.start(0);
        }
        self.list[0].particles = if is_busy { estimate.particles } else { 0.0 };
        self.place(0, min.midpoint(max), radius * self.scaling.radius + 0.5 * min.distance(max));
    }

    fn survey_group(&mut self, host: &mut dyn Host, site: usize, estimate: Estimate) {
        let is_used = self.list[site].stage != Stage::Unused;
        if is_used {
            let pose = host.first_system().emitters.groups.list[site].pose;
            let radius = estimate.scale * self.scaling.radius + estimate.offset;
            self.list[site].particles = if host.has_started(site) { estimate.particles } else { 0.0 };
            self.place(site, pose.position, pose.scale.abs().max_element() * radius);
        }
        if is_used && !self.is_asleep(site) {
            return;
        }
        // A play with no playing emitter is about to finish, which a dormant one could not.
        let (mut can_rest, mut is_playing) = (true, false);
        host.each_system(|system| {
            can_rest &= system.emitters.can_lie_dormant(system.emitters.groups.emitters(site));
            is_playing |= system.emitters.is_group_playing(site);
        });
        if is_playing && self.is_cleared(site) {
            self.start(site);
        } else if can_rest && is_playing == is_used {
            host.each_system(|system| system.emitters.make_dormant(system.emitters.groups.emitters(site)));
        }
    }

    fn survey_emitter(&mut self, system: &mut Simulation, site: usize, estimate: Estimate) {
        let emitter = system.emitters.at(site);
        if emitter.serial() == 0 {
            return self.free(site);
        }
        let is_new = std::mem::replace(&mut self.list[site].serial, emitter.serial()) != emitter.serial();
        if is_new || (emitter.is_playing() && self.is_cleared(site)) {
            self.start(site);
        }
        if matches!(emitter.state(), State::Idle | State::Finished) {
            self.list[site].particles = 0.0;
        } else if is_new || self.list[site].particles == 0.0 {
            self.list[site].particles = estimate.of_emitter(emitter, system.emitters.capacity(), &self.scaling);
        }
        let (center, scale) = place_in_world(system, emitter);
        self.place(site, center, scale * self.scaling.radius);
        // An own space moves without rousing its emitters.
        if self.is_asleep(site) && system.space.is_none() && system.emitters.can_lie_dormant(site..site + 1) {
            system.emitters.make_dormant(site..site + 1);
        }
    }

    /// Whether scaling has ended it. If the game starts it again, it needs a new decision.
    fn is_cleared(&self, site: usize) -> bool {
        self.scaling.when_culled == WhenCulled::Clear && self.is_asleep(site)
    }
}

/// Its position, and its largest scale.
fn place_in_world(system: &Simulation, emitter: &LiveEmitter) -> (Vec3, f32) {
    let (position, scale) = emitter.place();
    let in_world =
        system.space.map(|space| (space.to_world().point(position), scale * space.0.scale.abs().max_element()));
    in_world.unwrap_or((position, scale))
}
