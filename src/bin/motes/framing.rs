//! Choosing a camera for an effect, from a rehearsal of it.

use crate::Result;
use motes::file::EffectFile;
use motes::prelude::*;
use motes::render::Camera;

const STEP: f32 = 1.0 / 30.0;
const MOST_STEPS: f32 = 300.0;
const SAMPLES_A_STEP: usize = 500;
/// The share of particles that may lie beyond each side, so that a few strays do not shrink the rest.
const STRAYS: f32 = 0.005;
const MARGIN: f32 = 1.1;

#[derive(Clone, Copy)]
pub struct Framing {
    center: Vec3,
    size: Vec3,
    /// Whether the effect stays in the xy plane.
    flat: bool,
    /// When there is the most to see.
    pub best_moment: f32,
    /// When it finished, or the rehearsal did.
    pub end: f32,
}

impl Framing {
    pub fn rehearse(file: &EffectFile, seed: u64, seconds: f32) -> Result<Self> {
        let mut effect = file.spawner().seed(seed).spawn()?;
        let dt = STEP.max(seconds / MOST_STEPS);
        let (mut samples, mut best, mut time) = (Vec::new(), (0.0, dt), 0.0);
        while time < seconds && effect.state() != State::Finished {
            effect.step(dt)?;
            time += dt;
            let mut opacity = 0.0;
            for system in 0..effect.system_names().len() {
                let particles = effect.particles::<Parts![Pos, Size, Scale, Color]>(system)?;
                opacity += particles.iter().map(|particle| particle.get::<Color>().w).sum::<f32>();
                let few = particles.iter().step_by(particles.len() / SAMPLES_A_STEP + 1);
                let few = few.map(|particle| {
                    let sides =
                        particle.get::<Scale>().truncate() * particle.get::<Size>() * file.magnification(system);
                    particle.get::<Pos>().extend(sides.abs().max_element() / 2.0)
                });
                samples.extend(few.filter(|sample| sample.is_finite()));
            }
            let spectacle = opacity * effect.bounds().map_or(0.0, |bounds| bounds.min.distance(bounds.max));
            if spectacle > best.0 {
                best = (spectacle, time);
            }
        }

        let edge = |axis: usize, side: f32| {
            let mut reaches = Vec::from_iter(samples.iter().map(|sample| sample[axis] * side + sample.w));
            reaches.sort_unstable_by(|a, b| b.total_cmp(a));
            side * reaches.get((reaches.len() as f32 * STRAYS) as usize).unwrap_or(&1.0)
        };
        let [min, max] = [-1.0, 1.0].map(|side| Vec3::from([0, 1, 2].map(|axis| edge(axis, side))));
        let (center, flat) = (min.midpoint(max), samples.iter().all(|sample| sample.z == 0.0));
        // A camera needs some room, and more of it far from the origin.
        let size = ((max - min) * MARGIN).max(Vec3::splat(1e-3 * center.length().max(1.0)));
        Ok(Self { center, size, flat, best_moment: best.1, end: time })
    }

    /// The camera for a picture of this width over height, turned by `yaw` radians if the effect has depth.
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
