//! What each site asks for in a frame, going only by the views.

use super::Viewpoint;
use super::host::Host;
use super::sites::{Sites, Stage, Unit};
use crate::emit::density::Density;
use crate::emit::emitters::Emitters;

/// Multiplies the significance of a site that no view sees.
const UNSEEN_SIGNIFICANCE: f32 = 0.25;

/// A decision for a site that is awake or wants to wake. Those that stay asleep have none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    /// The index of its system, effect or pool.
    pub host: usize,
    pub site: usize,
    pub density: Density,
    /// Those at full detail.
    pub particles: f32,
    /// It is infinite if the budget must leave it alone.
    pub significance: f32,
    /// Whether it cannot be thinned. Particles that are born again would keep the count that they woke with.
    pub is_all_or_none: bool,
    pub stage: Stage,
    /// The steps of catching up that it needs, and those that it gets in this frame.
    pub steps: u32,
    pub granted_steps: u32,
}

impl Claim {
    pub fn is_asleep(&self) -> bool {
        matches!(self.stage, Stage::Asleep { .. })
    }

    /// The particles that it is expected to have.
    pub fn cost(&self) -> f32 {
        self.particles * self.density.unwrap_or(0.0)
    }
}

impl Sites {
    /// `index` is that of `host`.
    pub(super) fn claim(
        &mut self,
        (index, host): (usize, &mut dyn Host),
        views: &[Viewpoint],
        quality: f32,
        claims: &mut Vec<Claim>,
    ) {
        let scaling = self.scaling;
        let system = host.first_system();
        let (now, is_paused) = (system.time(), system.status.paused);
        let estimate = self.estimate.expect("it has been surveyed");
        let revives = host.revives();

        for (four, (spheres, &active)) in self.spheres.iter().zip(&self.active).enumerate() {
            let sight = spheres.seen_from(views, &scaling);
            let mut lanes = sight.wakes | u32::from(active);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                let site = 4 * four + lane;
                let (is_seen, distance) = (sight.stays >> lane & 1 != 0, sight.distance[lane]);
                let stage = &mut self.list[site].stage;
                let (is_wanted, steps) = match stage {
                    Stage::Unused => continue,
                    Stage::New => (is_seen, 0),
                    Stage::Awake { last_seen } => {
                        // A restart sets the time back.
                        *last_seen = if is_seen { now } else { last_seen.min(now) };
                        (now - *last_seen <= f64::from(scaling.grace), 0)
                    }
                    Stage::Behind { steps } => (true, *steps),
                    Stage::Asleep { drains_since, .. } => {
                        // A restart sets the time back, and removes the particles.
                        let is_recent = |since| (0.0..estimate.seconds(estimate.steps)).contains(&(now - since));
                        let has_missed = !drains_since.is_some_and(is_recent) && self.unit.has_run(host, site);
                        (true, if revives || has_missed { estimate.steps } else { 0 })
                    }
                };
                let stage = *stage;
                // Nothing could bring back the particles of a moment that the game has frozen.
                let is_frozen = !matches!(stage, Stage::Asleep { .. })
                    && (is_paused || self.unit.is_paused(&host.first_system().emitters, site))
                    && host.has_played(site);

                let thinned =
                    scaling.detail_distance.map_or(1.0, |full| (full / distance).clamp(scaling.min_detail, 1.0));
                let radius = spheres.radius[lane].clamp(1e-6, f32::MAX);
                let size = radius / distance.clamp(radius, f32::MAX) * if is_seen { 1.0 } else { UNSEEN_SIGNIFICANCE };
                claims.push(Claim {
                    host: index,
                    site,
                    density: if scaling.exempt {
                        Some(1.0)
                    } else {
                        (is_wanted || is_frozen).then_some(if revives { 1.0 } else { thinned * quality })
                    },
                    particles: self.list[site].particles,
                    significance: if scaling.exempt || is_frozen { f32::INFINITY } else { size * scaling.priority },
                    is_all_or_none: revives,
                    stage,
                    steps,
                    granted_steps: 0,
                });
            }
        }
    }
}

impl Unit {
    /// Whether a site has been paused by itself.
    fn is_paused(self, emitters: &Emitters, site: usize) -> bool {
        self != Self::Whole && emitters.at(self.emitters(emitters, site).start).paused
    }

    /// Whether a site has an emitter that is some way into its schedule. Otherwise it has nothing to catch up on.
    fn has_run(self, host: &mut dyn Host, site: usize) -> bool {
        let mut has_run = false;
        host.each_system(|system| has_run |= system.emitters.has_run(self.emitters(&system.emitters, site)));
        has_run
    }
}
