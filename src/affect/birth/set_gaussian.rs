//! Setting a part from the normal distribution.

use crate::affect::generic::plain_data;
use crate::lanes::{Float, Float4, Wide};
use crate::layout::{Interpolate, Value};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Part, check, inline_lanes};
use glam::{Vec2, Vec3, Vec4};

/// A float or a vector of floats.
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(message = "this needs a part that holds a float or a vector, not `{Self}`")]
pub trait FloatValue: Interpolate {
    #[doc(hidden)]
    fn sum<L: Lanes>(a: Self::Wide<L>, b: Self::Wide<L>) -> Self::Wide<L>;
}

macro_rules! float_value {
    ($($plain:ty),*) => {$(
        impl FloatValue for $plain {
            #[inline(always)]
            fn sum<L: Lanes>(a: Self::Wide<L>, b: Self::Wide<L>) -> Self::Wide<L> {
                a + b
            }
        }
    )*};
}

float_value!(f32, Vec2, Vec3, Vec4);

/// Sets each component of the part `T` from a normal distribution, on the CPU or the GPU.
///
/// No value is more than 5.8 standard deviations from the mean.
pub fn set_gaussian<T: Part<Value: FloatValue>>(mean: T::Value, deviation: T::Value) -> SetGaussian<T> {
    SetGaussian { mean, deviation }
}

/// Sets each component of the part `T` from a normal distribution.
///
/// [`set_gaussian`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T), rust = "set_gaussian::<{generics}>({mean}, {deviation})")]
pub struct SetGaussian<T: Part> {
    /// The middle value.
    #[param(part, label = "the mean")]
    pub mean: T::Value,
    /// The standard deviation of each component, zero or more.
    #[param(part, non_negative, label = "the standard deviation")]
    pub deviation: T::Value,
}

plain_data!(SetGaussian { mean, deviation });

#[inline_lanes]
impl<T: Part<Value: FloatValue>, P: Has<T>, On> Affector<P, On> for SetGaussian<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let first = p.random_normal();
        let mut sample = |column| -> Float<L> { if column < T::Value::COLUMNS { p.random_normal() } else { first } };
        let samples = Wide::from_words(Float4::new(first, sample(1), sample(2), sample(3)).to_words());
        p.set::<T>(T::Value::sum(p.splat(self.mean), T::Value::scale(p.splat(self.deviation), samples)));
    }

    fn check(&self) -> Result<(), Error> {
        check::finite("the mean", self.mean)?;
        let mut deviations = self.deviation.to_words().into_iter();
        deviations.try_for_each(|bits| check::non_negative("the standard deviation", f32::from_bits(bits)))
    }
}
