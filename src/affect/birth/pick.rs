//! Setting any part from a random place on a curve.

use crate::affect::Curve;
use crate::affect::generic::plain_data;
use crate::layout::Interpolate;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Part, inline_lanes};

/// Sets the part `T` from a random place on a curve: `pick::<Color>([red, yellow, green])`.
///
/// A [stepped](Curve::stepped) curve gives only the values of its keys.
pub fn pick<T: Part<Value: Interpolate>>(curve: impl Into<Curve<T::Value>>) -> Pick<T> {
    Pick(curve.into())
}

/// Sets the part `T` from a curve, at a uniform random place from 0 to 1.
///
/// [`pick`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T), label = "the curve to pick from", rust = "pick::<{generics}>({value})")]
pub struct Pick<T: Part>(#[param(part)] pub Curve<T::Value>);

plain_data!(Pick { 0 });

#[inline_lanes]
impl<T: Part<Value: Interpolate>, P: Has<T>, On> Affector<P, On> for Pick<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let place = p.random();
        p.set::<T>(self.0.sample(place));
    }

    fn check(&self) -> Result<(), Error> {
        self.0.check("the curve to pick from")
    }
}
