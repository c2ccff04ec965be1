//! Curves over the fraction of the lifetime that has passed.

use crate::affect::Curve;
use crate::affect::generic::plain_data;
use crate::lanes::Float;
use crate::layout::Interpolate;
use crate::parts::{Life, Start};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Part, inline_lanes};

/// Sets the part `T` from a curve, sampled at 0 at birth and at 1 at death: `over_life::<Color>([yellow, red, clear])`.
pub fn over_life<T: Part<Value: Interpolate>>(curve: impl Into<Curve<T::Value>>) -> OverLife<T> {
    OverLife(curve.into())
}

/// Sets the part `T` to the particle's own [`Start<T>`] times a curve over its life.
pub fn scale_over_life<T: Part<Value: Interpolate>>(curve: impl Into<Curve<T::Value>>) -> ScaleOverLife<T> {
    ScaleOverLife(curve.into())
}

/// Sets the part `T` from a curve that runs from 0 at birth to 1 at death.
///
/// [`over_life`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T, Life), label = "the curve over life", rust = "over_life::<{generics}>({value})")]
pub struct OverLife<T: Part>(#[param(part, over = Life)] pub Curve<T::Value>);

/// Sets the part `T` to its value at birth times a curve over the particle's life.
///
/// [`scale_over_life`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T, Start<T>, Life), label = "the curve over life", rust = "scale_over_life::<{generics}>({value})")]
pub struct ScaleOverLife<T: Part>(#[param(scale, over = Life)] pub Curve<T::Value>);

plain_data!(OverLife { 0 });
plain_data!(ScaleOverLife { 0 });

/// The result is not clamped to `0.0..=1.0`, because a curve is flat beyond its ends.
#[inline_lanes]
fn life_fraction<P: Has<Life>, L: Lanes>(p: &Batch<P, L>) -> Float<L> {
    p.get::<Life>().age / p.get::<Life>().lifetime
}

#[inline_lanes]
impl<T: Part<Value: Interpolate>, P: Has<T> + Has<Life>, On> Affector<P, On> for OverLife<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<T>(self.0.sample_with_hint(p.is_fast_path(), life_fraction(p)));
    }

    const HAS_FAST_PATH: bool = true;

    fn allows_fast_path(&self) -> bool {
        self.0.is_straight()
    }

    fn check(&self) -> Result<(), Error> {
        self.0.check("the curve over life")
    }
}

#[inline_lanes]
impl<T: Part<Value: Interpolate>, P: Has<T> + Has<Start<T>> + Has<Life>, On> Affector<P, On> for ScaleOverLife<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<T>(T::Value::scale(p.get::<Start<T>>(), self.0.sample_with_hint(p.is_fast_path(), life_fraction(p))));
    }

    const HAS_FAST_PATH: bool = true;

    fn allows_fast_path(&self) -> bool {
        self.0.is_straight()
    }

    fn check(&self) -> Result<(), Error> {
        self.0.check("the curve over life")
    }
}
