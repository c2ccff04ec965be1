//! Setting a part from the normal distribution.

use crate::affect::FloatValue;
use crate::affect::generic::plain_data;
use crate::layout::Interpolate;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Part, check, inline_lanes};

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
        let samples = T::Value::from_components(|| p.random_normal());
        p.set::<T>(T::Value::sum(p.splat(self.mean), T::Value::scale(p.splat(self.deviation), samples)));
    }

    fn check(&self) -> Result<(), Error> {
        check::finite("the mean", self.mean)?;
        let mut deviations = self.deviation.components();
        deviations.try_for_each(|deviation| check::non_negative("the standard deviation", deviation))
    }
}
