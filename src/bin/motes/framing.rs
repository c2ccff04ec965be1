//! Choosing a camera for an effect, from a trial run of it.

use crate::Result;
use motes::file::EffectFile;
use motes::prelude::*;
use motes::render::Camera;

const STEP: f32 = 1.0 / 30.0;
const MAX_STEPS: f32 = 300.0;
const SAMPLES_PER_STEP: usize = 500;
/// The share of particles that may lie beyond each side, so that a few outliers do not make the rest look small.
const OUTLIER_SHARE: f32 = 0.005;
const MARGIN: f32 = 1.1;

#[derive(Clone, Copy)]
pub struct Framing {
    center: Vec3,
    size: Vec3,
    /// Whether the effect stays in the xy plane.
    flat: bool,
    /// The time at which the total opacity times the size of the bounds is largest.
    pub best_moment: f32,
    /// The time at which the effect finished, or the trial run ended.
    pub end: f32,
}

impl Framing {
    /// Runs the effect for up to `seconds`, and measures where its particles go.
    pub fn measure(file: &EffectFile, seed: u64, seconds: f32) -> Result<Self> {
        let mut effect = file.spawner().seed(seed).spawn()?;
        let dt = STEP.max(seconds / MAX_STEPS);
        let mut samples = Vec::new();
        let mut best_score = 0.0;
        let mut best_moment = dt;
        let mut time = 0.0;
        while time < seconds && effect.state() != State::Finished {
            effect.step(dt)?;
            time += dt;
            let mut opacity = 0.0;
            for system in 0..effect.system_names().len() {
                let particles = effect.particles::<Parts![Pos, Size, Scale, Color]>(system)?;
                opacity += particles.iter().map(|particle| particle.get::<Color>().w).sum::<f32>();
                let sampled = particles.iter().step_by(particles.len() / SAMPLES_PER_STEP + 1);
                let sampled = sampled.map(|particle| {
                    let sides =
                        particle.get::<Scale>().truncate() * particle.get::<Size>() * file.magnification(system);
                    particle.get::<Pos>().extend(sides.abs().max_element() / 2.0)
                });
                samples.extend(sampled.filter(|sample| sample.is_finite()));
            }
            let score = opacity * effect.bounds().map_or(0.0, |bounds| bounds.min.distance(bounds.max));
            if score > best_score {
                best_score = score;
                best_moment = time;
            }
        }

        let edge = |axis: usize, side: f32| {
            let mut extents = Vec::from_iter(samples.iter().map(|sample| sample[axis] * side + sample.w));
            extents.sort_unstable_by(|a, b| b.total_cmp(a));
            side * extents.get((extents.len() as f32 * OUTLIER_SHARE) as usize).unwrap_or(&1.0)
        };
        let [min, max] = [-1.0, 1.0].map(|side| Vec3::from([0, 1, 2].map(|axis| edge(axis, side))));
        let center = min.midpoint(max);
        let flat = samples.iter().all(|sample| sample.z == 0.0);
        // A camera needs a minimum size, which is larger far from the origin.
        let size = ((max - min) * MARGIN).max(Vec3::splat(1e-3 * center.length().max(1.0)));
        Ok(Self { center, size, flat, best_moment, end: time })
    }

    /// The camera for a picture with this aspect ratio. It is turned by `yaw` radians if the effect has depth.
    pub fn camera(self, aspect: f32, zoom: f32, yaw: f32) -> Camera {
        let width = if self.flat { self.size.x } else { self.size.x.max(self.size.z) };
        let height = self.size.y.max(width / aspect) / zoom;
        if self.flat {
            return Camera::flat(self.center.truncate(), height);
        }
        let distance = 1.3 * height + 0.4 * width / zoom;
        Camera::look_at(self.center + Quat::from_rotation_y(yaw) * vec3(0.0, 0.25, 1.0) * distance, self.center)
    }
}
