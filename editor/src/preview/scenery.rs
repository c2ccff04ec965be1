//! The background and the ground. They are particles too, so that the effect fades against them.

use super::camera::Orbit;
use crate::error::Result;
use motes::prelude::*;
use motes::render::{Blend, Draw, Film, Stage, Texture};

type Quad = Parts![Pos, Scale, Color];

/// In distances from the camera to its target.
const BACKDROP_DISTANCE: f32 = 12.0;
/// As in ground.wgsl.
const GROUND_CELLS: f32 = 40.0;
const MAX_BACKDROP_SIDE: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Background {
    Dark,
    Grey,
    Light,
}

pub struct Scenery {
    pub background: Background,
    pub has_ground: bool,
    /// Whether the user has switched the ground on or off. Otherwise framing does.
    pub is_ground_chosen: bool,
    /// Its material and its aspect ratio.
    backdrop: Option<(Material<Quad>, f32)>,
    ground_material: Material<Quad>,
    /// The backdrop and the ground.
    quads: [System<Quad>; 2],
}

impl Scenery {
    pub fn new() -> Self {
        Self {
            background: Background::Dark,
            has_ground: false,
            is_ground_chosen: false,
            backdrop: None,
            ground_material: Material::new(Blend::Cutout(0.5)).planar(Vec3::Y).shader(include_str!("ground.wgsl")),
            quads: [(); 2].map(|()| System::builder(1).build().expect("it has no settings to refuse")),
        }
    }

    pub fn has_backdrop(&self) -> bool {
        self.backdrop.is_some()
    }

    pub fn set_backdrop(&mut self, file: &[u8]) -> Result {
        let mut image = image::load_from_memory(file)?;
        if image.width().max(image.height()) > MAX_BACKDROP_SIDE {
            image = image.thumbnail(MAX_BACKDROP_SIDE, MAX_BACKDROP_SIDE);
        }
        let texture = Texture::from_rgba(image.width(), image.height(), &image.to_rgba8())?;
        self.backdrop = Some((Material::opaque().texture(&texture), image.width() as f32 / image.height() as f32));
        Ok(())
    }

    pub fn clear_backdrop(&mut self) {
        self.backdrop = None;
    }

    pub fn stage(&self, effect: Stage) -> Stage {
        let plain = |light: f32| effect.background(Vec3::splat(light), Vec3::splat(light));
        match (self.background, effect.film) {
            (Background::Dark, _) => effect,
            (Background::Grey, _) => plain(0.12),
            (Background::Light, Film::Plain) => plain(0.85),
            (Background::Light, _) => plain(1.2),
        }
    }

    /// The length of a square of the ground.
    fn cell(orbit: Orbit) -> f32 {
        10f32.powf((orbit.distance / 3.0).log10().floor())
    }

    /// Puts the backdrop behind everything, and the ground under the camera.
    pub fn draws(&mut self, orbit: Orbit, aspect: f32, stage: &Stage) -> Result<Vec<Draw<'_>>> {
        let [backdrop, ground] = &mut self.quads;
        let mut draws = Vec::new();
        if let Some((material, own_aspect)) = &self.backdrop {
            let camera = orbit.camera();
            let growth = if orbit.is_flat { 1.0 } else { BACKDROP_DISTANCE };
            let height = orbit.height() * growth * (aspect / own_aspect).max(1.0);
            place(
                backdrop,
                camera.eye.lerp(camera.target, BACKDROP_DISTANCE),
                vec2(height * own_aspect, height),
                Vec3::ONE,
            )?;
            draws.push(backdrop.draw(material));
        }
        if self.has_ground && !orbit.is_flat {
            let cell = Self::cell(orbit);
            let middle = (Vec3::from(orbit.target) / cell).round().with_y(-0.01) * cell;
            let color = stage.background[0].lerp(stage.background[1], 0.5).max(Vec3::splat(0.004));
            place(ground, middle, Vec2::splat(cell * GROUND_CELLS), color)?;
            draws.push(ground.draw(&self.ground_material));
        }
        Ok(draws)
    }
}

fn place(quad: &mut System<Quad>, position: Vec3, size: Vec2, color: Vec3) -> Result {
    quad.clear();
    let mut particle = Quad::default();
    particle.set::<Pos>(position);
    particle.set::<Scale>(size.extend(1.0));
    particle.set::<Color>(color.extend(1.0));
    Ok(quad.push(particle)?)
}
