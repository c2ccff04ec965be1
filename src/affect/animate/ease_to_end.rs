//! A curve between each particle's own two ends.

use crate::affect::generic::plain_data;
use crate::affect::{Curve, FloatValue};
use crate::lanes::{Float4, Wide};
use crate::parts::{End, Life, Start};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Part, inline_lanes};

/// Takes the part `T` between its own two ends along a curve: `T = Start<T> + (End<T> - Start<T>) × curve(spent)`.
///
/// Each component has its own weight, which may lie outside `0.0..=1.0`.
pub fn ease_to_end<T: Part<Value: FloatValue>>(curve: impl Into<Curve<T::Value>>) -> EaseToEnd<T> {
    EaseToEnd(curve.into())
}

/// Sets the part `T` by a curve over life, in which 0 is its value at birth and 1 is its end value.
///
/// [`ease_to_end`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T, Start<T>, End<T>, Life), label = "the easing curve", rust = "ease_to_end::<{generics}>({value})")]
pub struct EaseToEnd<T: Part>(#[param(scale, over = Life)] pub Curve<T::Value>);

plain_data!(EaseToEnd { 0 });

#[inline_lanes]
impl<T: Part<Value: FloatValue>, P: Has<T> + Has<Start<T>> + Has<End<T>> + Has<Life>, On> Affector<P, On>
    for EaseToEnd<T>
{
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let start = Float4::<L>::from_words(p.get::<Start<T>>().to_words());
        let end = Float4::<L>::from_words(p.get::<End<T>>().to_words());
        let weights = Float4::<L>::from_words(self.0.sample(p.get::<Life>().fraction()).to_words());
        *p.get_mut::<T>() = Wide::from_words((start + (end - start) * weights).to_words());
    }

    fn check(&self) -> Result<(), Error> {
        self.0.check("the easing curve")
    }
}
