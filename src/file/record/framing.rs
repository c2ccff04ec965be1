//! Choosing a camera for an effect, from a trial run of it.

use crate::file::play::instance::Instance;
use crate::parts::{Color, Pos, Scale, Size};
use crate::render::Camera;
use crate::{Error, Particle, Parts};
use glam::{Quat, Vec3, Vec4, vec3};

const SAMPLES_PER_SYSTEM: usize = 500;
/// The share of particles that may lie beyond each side, so that a few outliers do not make the rest look small.
const OUTLIER_SHARE: f32 = 0.005;
const MARGIN: f32 = 1.1;

/// Gathers where the particles of an effect go, for its [`Framing`].
#[derive(Clone, Debug, Default)]
pub struct Framer {
    /// A position and a radius.
    samples: Vec<Vec4>,
}

/// The box that holds nearly all the particles that a [`Framer`] has seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Framing {
    /// The centre of the box.
    pub center: Vec3,
    /// The lengths of its sides, with a margin.
    pub size: Vec3,
    /// Whether the particles stay in the xy plane.
    pub flat: bool,
}

impl Framer {
    /// Adds the particles that the effect has now. Returns how full it looks: their opacity times their extent.
    ///
    /// It reads them as [`Instance::particles`] does.
    pub fn add(&mut self, effect: &mut Instance) -> Result<f32, Error> {
        let mut opacity = 0.0;
        for system in 0..effect.system_names().len() {
            let magnification = effect.file().spec.systems[system].magnification();
            let particles = effect.particles::<Parts![Pos, Size, Scale, Color]>(system)?;
            opacity += particles.iter().map(|particle| particle.get::<Color>().w).sum::<f32>();
            let sampled = particles.iter().step_by(particles.len() / SAMPLES_PER_SYSTEM + 1).map(|particle| {
                let sides = particle.get::<Scale>().truncate() * particle.get::<Size>() * magnification;
                particle.get::<Pos>().extend(sides.abs().max_element() / 2.0)
            });
            self.samples.extend(sampled.filter(|sample| sample.is_finite()));
        }
        Ok(opacity * effect.bounds().map_or(0.0, |bounds| bounds.min.distance(bounds.max)))
    }

    /// With no particles, the box is about the origin.
    pub fn framing(&self) -> Framing {
        let edge = |axis: usize, side: f32| {
            let mut extents = Vec::from_iter(self.samples.iter().map(|sample| sample[axis] * side + sample.w));
            let outliers = (extents.len() as f32 * OUTLIER_SHARE) as usize;
            if extents.is_empty() {
                return side;
            }
            side * *extents.select_nth_unstable_by(outliers, |a, b| b.total_cmp(a)).1
        };
        let [min, max] = [-1.0, 1.0].map(|side| Vec3::from([0, 1, 2].map(|axis| edge(axis, side))));
        let center = min.midpoint(max);
        // A camera needs a minimum size, which is larger far from the origin.
        let size = ((max - min) * MARGIN).max(Vec3::splat(1e-3 * center.length().max(1.0)));
        Framing { center, size, flat: self.samples.iter().all(|sample| sample.z == 0.0) }
    }
}

impl Framing {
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
