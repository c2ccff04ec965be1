//! The pieces of an update policy.

use super::birth::radians;
use super::solid::{self, Solid};
use super::values::{Amount, Color, ColorSpace, Keys, Vector, forward, is_default, one, up, whole, yes};
use crate::affect::{self, *};
use crate::file::error::Result;
use crate::file::run::flat::{ClampColor, Spiral, VariedSwirl};
use crate::file::run::pieces::UpdatePiece;
use crate::parts::{self, Frame, Rotation, Size};
use glam::Vec3;

described! {
    /// One thing that happens to each particle in each step. A `center` is measured from where the particle's emitter
    /// stood at its birth.
    pub enum Update {
        /// Accelerates all particles alike.
        Gravity(Vector),
        /// Pushes with a force, which moves heavy particles less.
        Force(Vector),
        /// Carries particles towards the velocity of the air, at the rate `drag` over their mass.
        Wind { velocity: Vector, #[serde(default = "one")] drag: f32 },
        /// Slows particles at this rate a second.
        Drag(f32),
        /// Accelerates particles towards a point.
        Attractor { strength: f32, #[serde(default)] center: Vector, #[serde(default)] falloff: Falloff },
        /// Accelerates particles away from a point and round an axis. Each keeps its own draw from a range.
        Swirl {
            #[serde(default)] radial: Amount,
            #[serde(default)] tangential: Amount,
            #[serde(default, skip_serializing_if = "is_default")] center: Vector,
            #[serde(default = "forward")] axis: Vector,
        },
        /// Carries particles with air that circles an axis at `speed` and draws in at `pull`.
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
        /// Holds the speed to at most this.
        SpeedLimit(f32),

        /// Moves particles by their velocity. Put it after the forces.
        Advance,
        /// Turns positions about an axis, in degrees a second.
        Orbit { speed: f32, #[serde(default)] center: Vector, #[serde(default = "up")] axis: Vector },
        /// Moves particles straight to a point.
        Approach { speed: f32, #[serde(default)] center: Vector },
        /// Places particles round their emitter in the xy plane. They start at `angle`, turn at `speed` degrees a
        /// second, and go from `radius` to `end_radius`, if there is one. Each keeps its own draw from a range.
        Spiral {
            radius: Amount,
            #[serde(default, skip_serializing_if = "is_default")] end_radius: Option<Amount>,
            #[serde(default)] angle: Amount,
            #[serde(default)] speed: Amount,
        },

        /// Keeps particles out of solids. Put it straight after `advance`.
        Collide {
            solids: Vec<Solid>,
            /// The share of the speed into the surface that comes back out.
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
        /// Brings a particle that leaves a box in the world back in by the opposite face.
        Wrap { size: Vector, #[serde(default)] center: Vector },

        /// Sets the colour from a curve that runs from 0 at birth to 1 at death.
        ColorOverLife(Keys<Color>),
        /// Sets the colour to the particle's birth colour times a curve over its life.
        ColorFactorOverLife(Keys<Color>),
        /// Sets the colour from a curve whose places are speeds.
        ColorOverSpeed(Keys<Color>),
        /// Blends from the particle's birth colour to its `end_color`.
        ColorToEnd,
        /// Holds each channel of the colour from 0 to 1.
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
        /// Nothing is felt past this distance.
        Linear(f32),
        /// Half is felt at this distance.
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

impl Falloff {
    fn get(self) -> affect::Falloff {
        match self {
            Self::None => affect::Falloff::None,
            Self::Linear(range) => affect::Falloff::Linear(range),
            Self::InverseSquare(core) => affect::Falloff::InverseSquare(core),
        }
    }
}

impl Update {
    pub fn build(&self, colors: ColorSpace) -> Result<UpdatePiece> {
        let (color, number) = (|color| colors.read(color), |number: f32| number);
        Ok(match *self {
            Self::Gravity(acceleration) => Gravity(acceleration.get()).into(),
            Self::Force(force) => Force(force.get()).into(),
            Self::Wind { velocity, drag } => Wind::new(velocity.get(), drag).into(),
            Self::Drag(rate) => Drag(rate).into(),
            Self::Attractor { strength, center, falloff } => {
                Attractor::new(center.get(), strength).falloff(falloff.get()).into()
            }
            Self::Swirl {
                radial: Amount::Constant(radial),
                tangential: Amount::Constant(tangential),
                center,
                axis,
            } => Swirl::new(axis.get(), radial, tangential).at(center.get()).into(),
            Self::Swirl { radial, tangential, center, axis } => {
                let swirl = Swirl::new(axis.get(), 0.0, 0.0).at(center.get());
                VariedSwirl { swirl, radial: radial.spread(), tangential: tangential.spread() }.into()
            }
            Self::Vortex { speed, pull, drag, center, axis, falloff } => {
                Vortex { center: center.get(), axis: axis.get(), speed, pull, drag, falloff: falloff.get() }.into()
            }
            Self::CurlNoise { strength, size, drift, seed } => {
                CurlNoise { strength, size, drift: drift.get(), origin: Vec3::ZERO, seed }.into()
            }
            Self::SpeedLimit(speed) => SpeedLimit(speed).into(),

            Self::Advance => Advance.into(),
            Self::Orbit { speed, center, axis } => Orbit::new(axis.get(), speed.to_radians()).at(center.get()).into(),
            Self::Approach { speed, center } => Approach::new(center.get(), speed).into(),
            Self::Spiral { radius, end_radius, angle, speed } => Spiral {
                radius: radius.spread(),
                end_radius: end_radius.map(Amount::spread),
                angle: radians("the spiral's angle", angle)?,
                speed: radians("the spiral's speed", speed)?,
            }
            .into(),

            Self::Collide { ref solids, bounce, friction, rest, fatal } => {
                Collide { solid: solid::build(solids)?, bounce, friction, rest, fatal }.into()
            }
            Self::KillInside(ref solids) => Kill::inside(solid::build(solids)?).into(),
            Self::KillOutside(ref solids) => Kill::outside(solid::build(solids)?).into(),
            Self::Wrap { size, center } => Wrap::new(size.get()).at(center.get()).into(),

            Self::ColorOverLife(ref keys) => OverLife::<parts::Color>(keys.curve(color)).into(),
            Self::ColorFactorOverLife(ref keys) => ScaleOverLife::<parts::Color>(keys.curve(color)).into(),
            Self::ColorOverSpeed(ref keys) => OverSpeed::<parts::Color>(keys.curve(color)).into(),
            Self::ColorToEnd => start_to_end::<parts::Color>().into(),
            Self::ClampColor => ClampColor.into(),
            Self::SizeOverLife(ref keys) => OverLife::<Size>(keys.curve(number)).into(),
            Self::SizeFactorOverLife(ref keys) => ScaleOverLife::<Size>(keys.curve(number)).into(),
            Self::SizeFactorOverSpeed(ref keys) => ScaleOverSpeed::<Size>(keys.curve(number)).into(),
            Self::SizeToEnd => start_to_end::<Size>().into(),
            Self::Spin => Spinning.into(),
            Self::RotationToEnd => start_to_end::<Rotation>().into(),
            Self::Flipbook { frames, rate, looping } => Flipbook { frames, rate, looping }.into(),
            Self::FrameOverLife(ref keys) => OverLife::<Frame>(keys.curve(number)).into(),
        })
    }
}
