//! The torches and the rain, and what they need in each frame.

use crate::level;
use motes::affect::{HeightField, MeshBaker, Solids};
use motes::file::{EffectFile, FileError, Instance, Loader, Pool, Registry};
use motes::glam::Vec3Swizzles;
use motes::prelude::*;
use motes::scaling::{Scaler, Summary, Viewpoint};

/// The height field has this many cells on a side. It is wider than the cloud, because drops are left behind in a run.
const CELLS: u32 = 176;
const CELL_SIZE: f32 = 0.25;

const RING: &str = "fn shade(f: Fragment) -> vec4f {
    return vec4f(f.color.rgb, f.color.a * saturate(1.0 - abs(length(f.uv * 2.0 - 1.0) - 0.8) * 7.0));
}";

pub struct Effects {
    pub torches: Pool,
    pub rain: Instance,
    scaler: Scaler,
    mesh: MeshBaker,
    surface: HeightField,
}

pub fn torch_file() -> Result<EffectFile, FileError> {
    EffectFile::from_bytes(include_bytes!("torch.ron"))
}

pub fn rain_file() -> Result<EffectFile, FileError> {
    let loader = Loader::new().registry(&Registry::new().shader("ring", RING, &[]));
    loader.read("rain.ron", include_bytes!("rain.ron"), |_| None)
}

impl Effects {
    /// The two can be on either back end.
    pub fn new(mut torches: Pool, rain: Instance) -> Result<Self, motes::Error> {
        level::torches().try_for_each(|place| torches.play(place).map(drop))?;

        let corners = [level::ground(), level::roofs()].concat().into_flattened();
        let triangles = Vec::from_iter((0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]));
        let mesh = MeshBaker::new(&corners, &triangles)?;
        let half = Vec2::splat(CELLS as f32 * CELL_SIZE / 2.0);
        let surface = HeightField::from_fn([CELLS; 2], -half..half, |place| mesh.height_at(place))?;

        let mut scaler = Scaler::new();
        scaler.budget = Some(6000);
        Ok(Self { torches, rain, scaler, mesh, surface })
    }

    /// `center` is the place on the ground that the cloud is above.
    pub fn step(&mut self, dt: f32, view: Viewpoint, center: Vec3) -> Result<Summary, motes::Error> {
        self.surface.recenter(center.xz(), |place| self.mesh.height_at(place))?;
        self.rain.set_world(&Solids::from_iter([self.surface.clone()]))?;
        self.rain.move_to(center)?;

        let summary = self.scaler.update(&[view], &mut [&mut self.torches])?;
        self.torches.step(dt)?;
        self.rain.step(dt)?;
        Ok(summary)
    }
}
