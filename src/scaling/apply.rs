//! Carrying out the decisions for one system, effect or pool.

use super::claim::Claim;
use super::host::Host;
use super::sites::{Sites, Stage, Unit};
use crate::lanes::context::RayQuery;

impl Sites {
    pub(super) fn apply(&mut self, host: &mut dyn Host, claims: &[Claim], rays: Option<&RayQuery<'_>>) {
        let now = host.first_system().time();
        let estimate = self.estimate.expect("it has been surveyed");
        for claim @ &Claim { site, density, steps, granted_steps, .. } in claims {
            if claim.is_asleep() && (density.is_none() || (steps > 0 && granted_steps == 0)) {
                continue;
            }
            if density.is_none() {
                self.cull(host, site, now);
                continue;
            }
            if claim.is_asleep() {
                self.resume_site(host, site, estimate.seconds(steps));
            }
            self.set_density(host, site, density);
            match (claim.stage, steps - granted_steps) {
                (Stage::Awake { .. }, _) => {}
                (_, 0) => self.set_stage(site, Stage::Awake { last_seen: now }),
                (_, steps) => self.set_stage(site, Stage::Behind { steps }),
            }
        }
        self.clear_sleepers(host);
        let granted = || claims.iter().filter(|claim| claim.granted_steps > 0);
        self.catch_up(host, granted().filter(|claim| claim.is_asleep()), rays);
        self.catch_up(host, granted().filter(|claim| !claim.is_asleep()), rays);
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
}
