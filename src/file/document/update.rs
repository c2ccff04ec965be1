//! The pieces of an update policy.

use super::solid::Solid;
use super::values::{Amount, Color, Keys, Vector, forward, is_default, one, up, whole, yes};

described! {
    /// One thing that happens to each particle in each step. A `center` is measured from where the particle's emitter
    /// was when the particle was born.
    pub enum Update {
        /// Accelerates all particles equally.
        Gravity(Vector),
        /// Pushes with a force, which moves heavy particles less.
        Force(Vector),
        /// Carries particles towards the velocity of the air, at the rate `drag` divided by their mass.
        Wind { velocity: Vector, #[serde(default = "one")] drag: f32 },
        /// Slows particles at this rate a second.
        Drag(f32),
        /// Accelerates particles towards a point.
        Attractor { strength: f32, #[serde(default)] center: Vector, #[serde(default)] falloff: Falloff },
        /// Accelerates particles away from a point and around an axis. Each particle samples a range only once.
        Swirl {
            #[serde(default)] radial: Amount,
            #[serde(default)] tangential: Amount,
            #[serde(default, skip_serializing_if = "is_default")] center: Vector,
            #[serde(default = "forward")] axis: Vector,
        },
        /// Carries particles with air that circles an axis at `speed` and flows inwards at `pull`.
        Vortex {
            speed: f32,
            #[serde(default)] pull: f32,
            #[serde(default = "vortex_drag")] drag: f32,
            #[serde(default)] center: Vector,
            #[serde(default = "up")] axis: Vector,
            #[serde(default)] falloff: Falloff,
        },
        /// Accelerates particles by turbulence, with eddies `size` wide that slide at the velocity `drift`.
        CurlNoise {
            strength: f32,
            #[serde(default = "one")] size: f32,
            #[serde(default)] drift: Vector,
            #[serde(default, deserialize_with = "whole")] seed: u32,
        },
        /// Limits the speed to this value.
        SpeedLimit(f32),

        /// Moves particles by their velocity. Put it after the forces.
        Advance,
        /// Turns positions about an axis, in degrees a second.
        Orbit { speed: f32, #[serde(default)] center: Vector, #[serde(default = "up")] axis: Vector },
        /// Moves particles straight to a point.
        Approach { speed: f32, #[serde(default)] center: Vector },
        /// Places particles around their emitter in the xy plane. They start at `angle`, turn at `speed` degrees a
        /// second, and go from `radius` to `end_radius`, if there is one. Each particle samples a range only once.
        Spiral {
            radius: Amount,
            #[serde(default, skip_serializing_if = "is_default")] end_radius: Option<Amount>,
            #[serde(default)] angle: Amount,
            #[serde(default)] speed: Amount,
        },

        /// Keeps particles out of solids. Put it directly after `advance`.
        Collide {
            solids: Vec<Solid>,
            /// The share of the speed into the surface that a particle keeps when it bounces.
            #[serde(default = "half")] bounce: f32,
            #[serde(default)] friction: f32,
            /// The strongest acceleration under which a particle lies still. Keep it above gravity.
            #[serde(default = "rest")] rest: f32,
            /// Whether any contact kills.
            #[serde(default)] fatal: bool,
        },
        /// Kills the particles that are in any of these solids.
        KillInside(Vec<Solid>),
        /// Kills the particles that are in none of these solids.
        KillOutside(Vec<Solid>),
        /// A particle that leaves this box enters again by the opposite face. The box is placed in the world.
        Wrap { size: Vector, #[serde(default)] center: Vector },

        /// Sets the colour from a curve that runs from 0 at birth to 1 at death.
        ColorOverLife(Keys<Color>),
        /// Sets the colour to the particle's birth colour times a curve over its life.
        ColorFactorOverLife(Keys<Color>),
        /// Sets the colour from a curve whose places are speeds.
        ColorOverSpeed(Keys<Color>),
        /// Blends from the particle's birth colour to its `end_color`.
        ColorToEnd,
        /// Clamps each channel of the colour between 0 and 1.
        ClampColor,
        /// Sets the size from a curve that runs from 0 at birth to 1 at death.
        SizeOverLife(Keys<f32>),
        /// Sets the size to the particle's birth size times a curve over its life.
        SizeFactorOverLife(Keys<f32>),
        /// Sets the size to the particle's birth size times a curve whose places are speeds.
        SizeFactorOverSpeed(Keys<f32>),
        /// Blends from the particle's birth size to its `end_size`.
        SizeToEnd,
        /// Turns each particle by its own `spin`.
        Spin,
        /// Blends from the particle's birth rotation to its `end_rotation`.
        RotationToEnd,
        /// Plays the first `frames` cells of the material's sheet, at `rate` cells a second.
        Flipbook {
            #[serde(deserialize_with = "whole")] frames: u32,
            rate: f32,
            #[serde(default = "yes")] looping: bool,
        },
        /// Sets the cell of the material's sheet from a curve over life.
        FrameOverLife(Keys<f32>),
    }

    /// How a force weakens with distance.
    #[derive(Copy, Default)]
    pub enum Falloff {
        #[default]
        None,
        /// The force is zero beyond this distance.
        Linear(f32),
        /// The force has half its strength at this distance.
        InverseSquare(f32),
    }
}

fn vortex_drag() -> f32 {
    4.0
}

fn half() -> f32 {
    0.5
}

fn rest() -> f32 {
    100.0
}
