//! Putting sites to sleep, and waking them.

use super::WhenCulled;
use super::host::Host;
use super::sites::{Sites, Stage, Unit};
use crate::emit::density::Density;

/// Removing a site's particles is a pass over its systems. After a cut of the camera, the rest wait for later frames.
const CLEARS_A_FRAME: usize = 32;

impl Sites {
    pub(super) fn cull(&mut self, host: &mut dyn Host, site: usize, now: f64) {
        let has_played = host.has_played(site);
        let drains = has_played && self.scaling.when_culled == WhenCulled::Drain;
        self.set_density(host, site, None);
        self.set_stage(site, Stage::Asleep { drains_since: drains.then_some(now), needs_clear: has_played && !drains });
        if self.scaling.when_culled == WhenCulled::Clear {
            host.deactivate(site);
        }
    }

    /// Removes the particles of the first few sleepers that still have them.
    pub(super) fn clear_sleepers(&mut self, host: &mut dyn Host) {
        let mut first = 0;
        for _ in 0..self.uncleared.min(CLEARS_A_FRAME) {
            first += self.list[first..].iter().position(|site| site.stage.needs_clear()).expect("they are counted");
            host.clear(first);
            self.set_stage(first, Stage::EMPTY_SLEEPER);
        }
    }

    /// Makes a sleeper ready for `seconds` of catching up.
    ///
    /// Particles that are born again may come from one pulse at the start, so their emitters start again.
    pub(super) fn resume_site(&self, host: &mut dyn Host, site: usize, seconds: f64) {
        let stage = self.list[site].stage;
        if stage.needs_clear() || (host.revives() && stage != Stage::EMPTY_SLEEPER) {
            host.clear(site);
        }
        host.each_system(|system| {
            if system.emitters.revives {
                system.emitters.restart_earlier(self.unit.emitters(&system.emitters, site), seconds);
            }
        });
    }

    pub(super) fn set_density(&self, host: &mut dyn Host, site: usize, density: Density) {
        host.each_system(|system| match self.unit {
            Unit::Whole => system.emitters.set_whole_density(density),
            unit => system.emitters.set_density(unit.emitters(&system.emitters, site), density),
        });
    }

    /// Gives its sleepers to the sites that `host` has now. If `host` has none, they wake.
    ///
    /// Without `keeps_particles`, they have none in `host`.
    pub(crate) fn hand_over(&self, host: &mut dyn Host, keeps_particles: bool) {
        let mut successor = host.sites().take();
        for site in (0..self.list.len()).filter(|&site| self.is_asleep(site)) {
            let Some(sites) = &mut successor else {
                self.resume_site(host, site, 0.0);
                continue;
            };
            sites.reserve(site + 1);
            sites.list[site].serial = self.list[site].serial;
            sites.set_stage(site, if keeps_particles { self.list[site].stage } else { Stage::EMPTY_SLEEPER });
            sites.set_density(host, site, None);
        }
        *host.sites() = successor;
    }
}
