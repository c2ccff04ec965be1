//! Solids, which particles collide with or are killed by.

use super::values::{Turn, Vector, one, up};

described! {
    /// A region of the world. It moves with the effect only in a system with an `own_space`.
    pub enum Solid {
        /// Everything behind a plane. With no fields it is the ground, below y = 0.
        Plane { #[serde(default)] point: Vector, #[serde(default = "up")] normal: Vector },
        Sphere { #[serde(default = "one")] radius: f32, #[serde(default)] center: Vector },
        Box { size: Vector, #[serde(default)] center: Vector, #[serde(default)] rotation: Turn },
    }
}
