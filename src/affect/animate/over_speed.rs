//! Curves over speed.

use crate::affect::Curve;
use crate::affect::generic::plain_data;
use crate::layout::Interpolate;
use crate::parts::{Start, Vel};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Part, inline_lanes};

/// Sets the part `T` from a curve whose places are speeds: `over_speed::<Color>([(0.0, red), (20.0, white)])`.
pub fn over_speed<T: Part<Value: Interpolate>>(curve: impl Into<Curve<T::Value>>) -> OverSpeed<T> {
    OverSpeed(curve.into())
}

/// Sets the part `T` to the particle's own [`Start<T>`] times a curve over its speed.
pub fn scale_over_speed<T: Part<Value: Interpolate>>(curve: impl Into<Curve<T::Value>>) -> ScaleOverSpeed<T> {
    ScaleOverSpeed(curve.into())
}

/// Sets the part `T` from a curve whose places are speeds.
///
/// [`over_speed`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T, Vel), label = "the curve over speed", rust = "over_speed::<{generics}>({value})")]
pub struct OverSpeed<T: Part>(#[param(part, over = Speed)] pub Curve<T::Value>);

/// Sets the part `T` to its value at birth times a curve whose places are speeds.
///
/// [`scale_over_speed`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T, Start<T>, Vel), label = "the curve over speed", rust = "scale_over_speed::<{generics}>({value})")]
pub struct ScaleOverSpeed<T: Part>(#[param(scale, over = Speed)] pub Curve<T::Value>);

plain_data!(OverSpeed { 0 });
plain_data!(ScaleOverSpeed { 0 });

#[inline_lanes]
impl<T: Part<Value: Interpolate>, P: Has<T> + Has<Vel>, On> Affector<P, On> for OverSpeed<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<T>(self.0.sample(p.get::<Vel>().length()));
    }

    fn check(&self) -> Result<(), Error> {
        self.0.check("the curve over speed")
    }
}

#[inline_lanes]
impl<T: Part<Value: Interpolate>, P: Has<T> + Has<Start<T>> + Has<Vel>, On> Affector<P, On> for ScaleOverSpeed<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<T>(T::Value::scale(p.get::<Start<T>>(), self.0.sample(p.get::<Vel>().length())));
    }

    fn check(&self) -> Result<(), Error> {
        self.0.check("the curve over speed")
    }
}
