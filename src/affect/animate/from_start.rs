//! Linear blends that start from each particle's value at birth.

use crate::affect::FloatValue;
use crate::affect::generic::plain_data;
use crate::lanes::Float;
use crate::layout::Interpolate;
use crate::parts::{End, Life, Start};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Part, check, inline_lanes};
use std::marker::PhantomData;

/// Blends the part `T` over each particle's life, from its own [`Start<T>`] to its own [`End<T>`].
pub fn start_to_end<T: Part<Value: Interpolate>>() -> StartToEnd<T> {
    StartToEnd(PhantomData)
}

/// Blends the part `T` from its value at birth to its end value.
///
/// [`start_to_end`] makes it.
#[derive(Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(bound = ""))]
#[piece(needs(T, Start<T>, End<T>, Life), rust = "start_to_end::<{generics}>()")]
pub struct StartToEnd<T>(#[param(skip)] PhantomData<T>);

plain_data!(StartToEnd { 0 });

#[inline_lanes]
impl<T: Part<Value: Interpolate>, P: Has<T> + Has<Start<T>> + Has<End<T>> + Has<Life>, On> Affector<P, On>
    for StartToEnd<T>
{
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<T>(T::Value::lerp(p.get::<Start<T>>(), p.get::<End<T>>(), p.get::<Life>().fraction()));
    }
}

/// Adds `amount` to the part `T` over each particle's life: `T = Start<T> + amount × age / lifetime`.
pub fn grow<T: Part<Value: FloatValue>>(amount: T::Value) -> Grow<T> {
    Grow(amount)
}

/// Adds this amount to the part `T` over each particle's life.
///
/// [`grow`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T, Start<T>, Life), label = "the growth", rust = "grow::<{generics}>({value})")]
pub struct Grow<T: Part>(#[param(part)] pub T::Value);

plain_data!(Grow { 0 });

#[inline_lanes]
impl<T: Part<Value: FloatValue>, P: Has<T> + Has<Start<T>> + Has<Life>, On> Affector<P, On> for Grow<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let start = p.get::<Start<T>>();
        p.set::<T>(T::Value::lerp(start, T::Value::sum(start, p.splat(self.0)), p.get::<Life>().fraction()));
    }

    fn check(&self) -> Result<(), Error> {
        check::finite("the growth", self.0)
    }
}

/// Blends the part `T` from the particle's own [`Start<T>`] to `target` in the first `seconds` of its life.
pub fn settle<T: Part<Value: Interpolate>>(target: T::Value, seconds: f32) -> Settle<T> {
    Settle { target, seconds }
}

/// Blends the part `T` to `target` in the first `seconds` of life.
///
/// [`settle`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T, Start<T>, Life), rust = "settle::<{generics}>({target}, {seconds})")]
pub struct Settle<T: Part> {
    /// The value that is reached, and then held.
    #[param(part, label = "the value to settle at")]
    pub target: T::Value,
    /// How long that takes, zero or more.
    #[param(non_negative, seconds, label = "the time to settle")]
    pub seconds: f32,
}

plain_data!(Settle { target, seconds });

#[inline_lanes]
impl<T: Part<Value: Interpolate>, P: Has<T> + Has<Start<T>> + Has<Life>, On> Affector<P, On> for Settle<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let done = fraction(p.get::<Life>().age, self.seconds);
        p.set::<T>(T::Value::lerp(p.get::<Start<T>>(), p.splat(self.target), done));
    }

    fn check(&self) -> Result<(), Error> {
        check::finite("the value to settle at", self.target)?;
        check::non_negative("the time to settle", self.seconds)
    }
}

/// Blends the part `T` from the particle's own [`Start<T>`] to `target` in the last `seconds` of its life.
///
/// A particle whose lifetime is shorter than `seconds` is born partly faded.
///
/// This affector needs no [`Fade`](crate::parts::Fade) part. That part is for [`Fading`](super::Fading), which lowers
/// alpha at a steady rate from birth.
pub fn fade_out<T: Part<Value: Interpolate>>(target: T::Value, seconds: f32) -> FadeOut<T> {
    FadeOut { target, seconds }
}

/// Blends the part `T` to `target` in the last `seconds` of life.
///
/// [`fade_out`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T, Start<T>, Life), rust = "fade_out::<{generics}>({target}, {seconds})")]
pub struct FadeOut<T: Part> {
    /// The value at death.
    #[param(part, label = "the value to fade to")]
    pub target: T::Value,
    /// How long before death the blend begins, zero or more.
    #[param(non_negative, seconds, label = "the time to fade")]
    pub seconds: f32,
}

plain_data!(FadeOut { target, seconds });

#[inline_lanes]
impl<T: Part<Value: Interpolate>, P: Has<T> + Has<Start<T>> + Has<Life>, On> Affector<P, On> for FadeOut<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let left = fraction(p.get::<Life>().lifetime - p.get::<Life>().age, self.seconds);
        p.set::<T>(T::Value::lerp(p.get::<Start<T>>(), p.splat(self.target), left.literal(1.0) - left));
    }

    fn check(&self) -> Result<(), Error> {
        check::finite("the value to fade to", self.target)?;
        check::non_negative("the time to fade", self.seconds)
    }
}

#[inline_lanes]
fn fraction<L: Lanes>(part: Float<L>, whole: f32) -> Float<L> {
    (part * whole.max(1e-12).recip()).saturate()
}
