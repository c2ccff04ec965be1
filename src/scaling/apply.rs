//! Carrying out the decisions for one system, effect or pool.

use super::WhenCulled;
use super::claim::Claim;
use super::host::Host;
use super::sites::{Sites, Stage, Unit};
use crate::emit::density::Density;
use crate::lanes::context::RayQuery;

/// Removing a site's particles is a pass over its systems. After a cut of the camera, the rest wait for later frames.
const CLEARS_A_FRAME: usize = 32;

impl Sites {
    pub(super) fn apply(&mut self, host: &mut dyn Host, claims: &[Claim], rays: Option<&RayQuery<'_>>) {
        let now = host.first_system().time();
        let mut clears = 0;
        for claim @ &Claim { site, density, steps, granted_steps, .. } in claims {
            if claim.is_asleep() && (density.is_none() || (steps > 0 && granted_steps == 0)) {
                continue;
            }
            if density.is_none() {
                let must_clear = self.scaling.when_culled != WhenCulled::Drain && host.has_played(site);
                clears += usize::from(must_clear);
                if !must_clear || clears <= CLEARS_A_FRAME {
                    self.cull(host, site, must_clear, now);
                }
                continue;
            }
            self.set_density(host, site, density);
            match (claim.stage, steps - granted_steps) {
                (Stage::Awake { .. }, _) => {}
                (_, 0) => self.set_stage(site, Stage::Awake { last_seen: now }),
                (_, steps) => self.set_stage(site, Stage::Behind { steps }),
            }
        }
        let granted = || claims.iter().filter(|claim| claim.granted_steps > 0);
        self.catch_up(host, granted().filter(|claim| claim.is_asleep()), rays);
        self.catch_up(host, granted().filter(|claim| !claim.is_asleep()), rays);
    }

    fn cull(&mut self, host: &mut dyn Host, site: usize, must_clear: bool, now: f64) {
        self.set_density(host, site, None);
        self.set_stage(site, Stage::Asleep { since: now });
        if self.scaling.when_culled == WhenCulled::Clear {
            host.deactivate(site);
        }
        if must_clear {
            host.clear(site);
        }
    }

    fn set_density(&self, host: &mut dyn Host, site: usize, density: Density) {
        host.each_system(|system| {
            system.emitters.set_density(self.unit.emitters(&system.emitters, site), density);
            if self.unit == Unit::Whole {
                system.emitters.density = density;
            }
        });
    }

    /// The `claims` all need the same steps, and get the same number of them.
    fn catch_up<'a>(
        &self,
        host: &mut dyn Host,
        claims: impl Iterator<Item = &'a Claim> + Clone,
        rays: Option<&RayQuery<'_>>,
    ) {
        let Some(first) = claims.clone().next() else { return };
        let estimate = self.estimate.expect("it has been surveyed");
        let (seconds, has_others) = (estimate.seconds(first.steps), self.unit != Unit::Whole);
        let mut is_playing = false;
        if first.is_asleep() {
            self.restart_populations(host, claims.clone(), seconds);
        }
        host.each_system(|system| {
            // A site that was asleep has no particles, so all those in the pool stand still.
            let resting_rows = if has_others && first.is_asleep() { system.counters().alive } else { 0 };
            let emitters = &mut system.emitters;
            emitters.begin_catch_up(has_others, resting_rows);
            for claim in claims.clone() {
                is_playing |= emitters.add_to_catch_up(self.unit.emitters(emitters, claim.site), seconds);
            }
        });
        if is_playing {
            let steps = std::iter::repeat_n(Some(estimate.dt), first.granted_steps as usize).chain([None]);
            steps.for_each(|dt| host.step_each(&mut |system| system.catch_up(dt, rays)));
        }
        host.each_system(|system| system.emitters.end_catch_up());
    }

    /// Particles that are born again may come from one pulse at the start, so their emitters start again.
    fn restart_populations<'a>(&self, host: &mut dyn Host, claims: impl Iterator<Item = &'a Claim>, seconds: f64) {
        for claim in claims {
            let mut revives = false;
            host.each_system(|system| {
                if system.emitters.revives {
                    revives = true;
                    system.emitters.restart_earlier(self.unit.emitters(&system.emitters, claim.site), seconds);
                }
            });
            if revives && self.scaling.when_culled == WhenCulled::Drain {
                host.clear(claim.site);
            }
        }
    }
}
