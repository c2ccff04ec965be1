//! Setting a float part from a skewed distribution. Unlike `set_from`, these also run on the GPU.

use crate::affect::generic::plain_data;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, Part, check, inline_lanes};

/// Sets the part `T` from an exponential distribution: many small values, and a few large ones.
pub fn set_exponential<T: Part<Value = f32>>(mean: f32) -> SetExponential<T> {
    SetExponential { mean }
}

/// Sets the part `T` from an exponential distribution.
///
/// [`set_exponential`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T), rust = "set_exponential::<{generics}>({mean})")]
pub struct SetExponential<T: Part> {
    /// Zero or more.
    #[param(part, non_negative, label = "the mean")]
    pub mean: T::Value,
}

plain_data!(SetExponential { mean });

#[inline_lanes]
impl<T: Part<Value = f32>, P: Has<T>, On> Affector<P, On> for SetExponential<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let value = p.random_exponential() * self.mean;
        p.set::<T>(value);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}

/// Sets the part `T` from a log-normal distribution. It suits the sizes of drops and debris.
pub fn set_log_normal<T: Part<Value = f32>>(median: f32, sigma: f32) -> SetLogNormal<T> {
    SetLogNormal { median, sigma }
}

/// Sets the part `T` from a log-normal distribution.
///
/// [`set_log_normal`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T), rust = "set_log_normal::<{generics}>({median}, {sigma})")]
pub struct SetLogNormal<T: Part> {
    /// The value that half of the particles are below. Zero or more.
    #[param(part, non_negative, label = "the median")]
    pub median: T::Value,
    /// The standard deviation of the value's logarithm, from 0 to 4.
    #[param(range(0, 4), label = "sigma")]
    pub sigma: f32,
}

plain_data!(SetLogNormal { median, sigma });

#[inline_lanes]
impl<T: Part<Value = f32>, P: Has<T>, On> Affector<P, On> for SetLogNormal<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let value = (p.random_normal() * self.sigma).exp() * self.median;
        p.set::<T>(value);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}

/// Sets the part `T` to a value from `min` to `max`. Values are most likely at `mode`, and less likely towards the
/// ends.
pub fn set_triangular<T: Part<Value = f32>>(min: f32, mode: f32, max: f32) -> SetTriangular<T> {
    SetTriangular { min, mode, max }
}

/// Sets the part `T` from a triangular distribution.
///
/// [`set_triangular`] makes it.
#[derive(Piece)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
#[piece(needs(T), label = "the distribution", rust = "set_triangular::<{generics}>({min}, {mode}, {max})")]
pub struct SetTriangular<T: Part> {
    /// The smallest value.
    #[param(part)]
    pub min: T::Value,
    /// The most likely value.
    #[param(part)]
    pub mode: T::Value,
    /// The largest value.
    #[param(part)]
    pub max: T::Value,
}

plain_data!(SetTriangular { min, mode, max });

#[inline_lanes]
impl<T: Part<Value = f32>, P: Has<T>, On> Affector<P, On> for SetTriangular<T> {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        // A weighted sum of the smaller and the larger of two uniform samples has a triangular distribution.
        let (a, b) = (p.random(), p.random());
        p.set::<T>(self.min + a.max(b) * (self.mode - self.min) + a.min(b) * (self.max - self.mode));
    }

    fn check(&self) -> Result<(), Error> {
        check::range(T::NAME, &(self.min..self.max))?;
        check::that((self.min..=self.max).contains(&self.mode), "the mode", self.mode, "from `min` to `max`")
    }
}
