//! The affectors for the pieces of an update policy.

use super::birth::radians;
use super::pieces::UpdatePiece;
use super::solids;
use crate::affect::animate::clamp_color::ClampColor;
use crate::affect::force::spiral::Spiral;
use crate::affect::force::varied_swirl::VariedSwirl;
use crate::affect::{self, *};
use crate::file::document::update::{Falloff, Update};
use crate::file::document::values::{Amount, ColorSpace};
use crate::file::error::Result;
use crate::parts::{self, Frame, Rotation, Size};
use glam::Vec3;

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
        let color = |color| colors.read(color);
        let number = |number: f32| number;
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
                Collide { solid: solids::build(solids)?, bounce, friction, rest, fatal }.into()
            }
            Self::KillInside(ref solids) => Kill::inside(solids::build(solids)?).into(),
            Self::KillOutside(ref solids) => Kill::outside(solids::build(solids)?).into(),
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
