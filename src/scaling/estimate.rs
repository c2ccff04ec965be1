//! Predicting how many particles an effect has, and how long they live.
//!
//! Counting would not do: a sleeper has no particles, and the counts of the GPU come late and at uneven times.

use super::Scaling;
use super::host::Host;
use super::sites::Estimate;
use crate::affect::Lifetime;
use crate::emit::live_emitter::LiveEmitter;
use crate::parts::Life;
use crate::sim::simulation::Simulation;

/// Catching up takes steps of this length, or longer ones if it would need more than `MAX_STEPS`.
const STEP_SECONDS: f32 = 1.0 / 20.0;
const MAX_STEPS: f32 = 48.0;

#[derive(Clone, Copy)]
struct SystemEstimate {
    particles: f32,
    mean_life: f32,
    longest_life: f32,
    /// From the birth of a first ancestor to the last death.
    longest_line: f32,
}

impl Estimate {
    pub fn of(host: &mut dyn Host, scaling: &Scaling) -> Self {
        let mut systems: Vec<SystemEstimate> = Vec::new();
        let (mut offset, mut scale) = (0f32, 1f32);
        while let (parents, Some(system)) = (host.parents(systems.len()), host.system(systems.len())) {
            let parents = Vec::from_iter(parents.into_iter().map(|(parent, births)| (systems[parent], births)));
            for (position, own_scale) in system.emitters.described().map(LiveEmitter::place) {
                offset = offset.max(position.length());
                scale = scale.max(own_scale);
            }
            systems.push(SystemEstimate::of(system, &parents));
        }
        let seconds = scaling.catch_up.unwrap_or(systems.iter().map(|it| it.longest_line).fold(0.0, f32::max));
        let steps = (seconds / STEP_SECONDS).ceil().min(MAX_STEPS);
        Self {
            particles: scaling.particles.map_or(systems.iter().map(|it| it.particles).sum(), |count| count as f32),
            life: systems[0].mean_life,
            offset,
            scale,
            steps: steps as u32,
            dt: seconds / steps.max(1.0),
        }
    }

    /// The particles of one emitter, in a system with this capacity.
    pub fn of_emitter(&self, emitter: &LiveEmitter, capacity: usize, scaling: &Scaling) -> f32 {
        let expected = || emitter.expected_particles(self.life).min(capacity as f32);
        scaling.particles.map_or_else(expected, |count| count as f32)
    }

    /// The time that `steps` cover.
    pub fn seconds(&self, steps: u32) -> f64 {
        f64::from(steps) * f64::from(self.dt)
    }
}

impl SystemEstimate {
    /// Each of the `parents` comes with the births that one of its particles causes.
    fn of(system: &Simulation, parents: &[(Self, f32)]) -> Self {
        let default = Life::default().lifetime;
        let mut lives =
            parents.first().map_or((default, default), |(parent, _)| (parent.mean_life, parent.longest_life));
        system.pool.clone_policies().visit_pieces(&mut |affector| {
            if let Some((first, last)) = affector.downcast_ref::<Lifetime>().map(|lifetime| lifetime.0.ends()) {
                lives = (first.midpoint(last), first.max(last));
            }
        });
        let (mean_life, longest_life) = lives;

        let emitters = &system.emitters;
        let capacity = (emitters.capacity() / emitters.groups.list.len().max(1)) as f32;
        let emitted: f32 = emitters.described().map(|emitter| emitter.expected_particles(mean_life)).sum();
        let inherited =
            |(parent, births): &(Self, f32)| parent.particles * births * mean_life / parent.mean_life.max(1e-6);
        // Nothing says how large the bursts of the game are.
        let has_only_bursts = parents.is_empty() && emitters.described().next().is_none();
        let particles = if has_only_bursts { capacity } else { emitted + parents.iter().map(inherited).sum::<f32>() };
        let ancestors = parents.iter().map(|(parent, _)| parent.longest_line).fold(0.0, f32::max);
        Self { particles: particles.min(capacity), mean_life, longest_life, longest_line: ancestors + longest_life }
    }
}
