//! Ways to move the effect, as a game would.

use libm::sincosf;
use motes::emit::Pose;
use motes::glam::{Quat, Vec3, vec3};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pub route: Route,
    pub radius: f32,
    /// The seconds of one round.
    pub period: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Route {
    Still,
    /// On the ground.
    Circle,
    /// In the xy plane.
    Loop,
    /// From side to side.
    Sway,
    /// It stays in place, and turns to and fro like a sword.
    Swing,
}

impl Route {
    pub const ALL: [Self; 5] = [Self::Still, Self::Circle, Self::Loop, Self::Sway, Self::Swing];
}

impl Motion {
    pub fn along(route: Route) -> Self {
        Self { route, radius: 1.5, period: if route == Route::Swing { 1.25 } else { 2.5 } }
    }

    /// The sines are libm's, so that a link shows the same particles on every machine.
    pub fn pose(self, seconds: f32) -> Pose {
        let (sin, cos) = sincosf(TAU * seconds / self.period);
        let position = match self.route {
            Route::Still | Route::Swing => Vec3::ZERO,
            Route::Circle => vec3(cos, 0.0, -sin) * self.radius,
            Route::Loop => vec3(cos, sin, 0.0) * self.radius,
            Route::Sway => vec3(sin, 0.0, 0.0) * self.radius,
        };
        let (half_sin, half_cos) = sincosf(if self.route == Route::Swing { 0.85 * cos } else { 0.0 });
        Pose { position, rotation: Quat::from_xyzw(0.0, 0.0, half_sin, half_cos), ..Pose::IDENTITY }
    }
}
