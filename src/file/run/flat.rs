//! The affectors that Particle Designer's model needs beyond the stock ones.

use super::pieces::Full;
use crate::affect::{Fan, Spread, Swirl};
use crate::lanes::{Float, Float3, Operand};
use crate::parts::{Anchor, Color, End, Life, Pos, Rotation, Size, Vel};
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};
use std::f32::consts::PI;

/// A fan that may be wider than a full turn, so that directions in the overlap are likelier.
#[derive(Clone)]
pub struct WideFan(pub Fan);

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for WideFan {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        self.0.apply(p);
    }

    fn check(&self) -> Result<(), Error> {
        Affector::<P, On>::check(&Fan { angle: self.0.angle.min(PI), ..self.0 })
    }
}

#[derive(Clone)]
pub struct FaceVelocity;

#[inline_lanes]
impl<On> Affector<Full, On> for FaceVelocity {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<Full, L>) {
        let heading = p.get::<Vel>().y.atan2(p.get::<Vel>().x);
        p.set::<End<Rotation>>(p.get::<End<Rotation>>() - p.get::<Rotation>() + heading);
        p.set::<Rotation>(heading);
    }
}

#[derive(Clone)]
pub struct MinSize(pub f32);

#[inline_lanes]
impl<On> Affector<Full, On> for MinSize {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<Full, L>) {
        p.set::<Size>(p.get::<Size>().max(self.0));
        p.set::<End<Size>>(p.get::<End<Size>>().max(self.0));
    }

    fn check(&self) -> Result<(), Error> {
        check::non_negative("the least size", self.0)
    }
}

#[derive(Clone)]
pub struct ClampColor;

#[inline_lanes]
impl<On> Affector<Full, On> for ClampColor {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<Full, L>) {
        p.set::<Color>(p.get::<Color>().map(|channel| channel.saturate()));
    }
}

/// Clamps the end colour as well.
#[derive(Clone)]
pub struct ClampColors;

#[inline_lanes]
impl<On> Affector<Full, On> for ClampColors {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<Full, L>) {
        ClampColor.apply(p);
        p.set::<End<Color>>(p.get::<End<Color>>().map(|channel| channel.saturate()));
    }
}

/// The numbers that a particle keeps for life, each of which has its own draw.
enum Kept {
    Radial,
    Tangential,
    Radius,
    EndRadius,
    Angle,
    Speed,
}

#[inline_lanes]
impl Kept {
    fn draw<L: Lanes>(self, spread: Spread<f32>, p: &Batch<Full, L>) -> Float<L> {
        let (min, max) = spread.ends();
        min + p.lifelong_random(self as u32) * (max - min)
    }
}

/// A swirl whose two accelerations differ from particle to particle.
#[derive(Clone)]
pub struct VariedSwirl {
    /// Gives the centre and the axis.
    pub swirl: Swirl,
    pub radial: Spread<f32>,
    pub tangential: Spread<f32>,
}

#[inline_lanes]
impl<On> Affector<Full, On> for VariedSwirl {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<Full, L>) {
        let (radial, tangential) = (Kept::Radial.draw(self.radial, p), Kept::Tangential.draw(self.tangential, p));
        self.swirl.accelerate(p, radial, tangential);
    }

    fn check(&self) -> Result<(), Error> {
        Affector::<Full, On>::check(&self.swirl)?;
        self.radial.check("the radial acceleration")?;
        self.tangential.check("the tangential acceleration")
    }
}

/// Works each position out from the age, so that it is exact at any frame rate.
#[derive(Clone)]
pub struct Spiral {
    pub radius: Spread<f32>,
    pub end_radius: Option<Spread<f32>>,
    pub angle: Spread<f32>,
    pub speed: Spread<f32>,
}

#[inline_lanes]
impl<On> Affector<Full, On> for Spiral {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<Full, L>) {
        let (life, start) = (p.get::<Life>(), Kept::Radius.draw(self.radius, p));
        let end = Kept::EndRadius.draw(self.end_radius.unwrap_or(self.radius), p);
        let end = self.end_radius.is_some().widen(p.lanes).select(end, start);
        let radius = start + (end - start) * life.fraction();
        let (sin, cos) = (Kept::Angle.draw(self.angle, p) + Kept::Speed.draw(self.speed, p) * life.age).sin_cos();
        p.set::<Pos>(p.get::<Anchor>() + Float3::new(cos * radius, sin * radius, radius.literal(0.0)));
    }

    fn check(&self) -> Result<(), Error> {
        self.radius.check("the spiral's radius")?;
        self.end_radius.map_or(Ok(()), |radius| radius.check("the spiral's end radius"))
    }
}
