//! What particles collide with, or die in.

use super::values::{Turn, Vector, one, up};
use crate::affect::{Cuboid, Plane, Sphere};
use crate::file::error::Result;
use crate::file::limits::ENTRIES;
use crate::file::run::solids::Solids;

described! {
    /// A region of the world, which does not move with the effect.
    pub enum Solid {
        /// Everything behind a plane. With no fields it is the ground, below y = 0.
        Plane { #[serde(default)] point: Vector, #[serde(default = "up")] normal: Vector },
        Sphere { #[serde(default = "one")] radius: f32, #[serde(default)] center: Vector },
        Box { size: Vector, #[serde(default)] center: Vector, #[serde(default)] rotation: Turn },
    }
}

pub fn build(list: &[Solid]) -> Result<Solids> {
    ENTRIES.check(list.len())?;
    let mut solids = Solids::default();
    for solid in list {
        match *solid {
            Solid::Plane { point, normal } => solids.0.0.push(Plane::new(point.get(), normal.get())),
            Solid::Sphere { radius, center } => solids.1.0.push(Sphere::new(radius).at(center.get())),
            Solid::Box { size, center, rotation } => {
                solids.2.0.push(Cuboid::new(size.get()).at(center.get()).rotated(rotation.get()));
            }
        }
    }
    Ok(solids)
}
