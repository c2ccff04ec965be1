//! Setting a float part from a skewed distribution. Unlike `set_from`, these also run on the GPU.

use crate::affect::generic::plain_data;
use crate::{Affector, Batch, Error, Has, Lanes, Part, check, inline_lanes};

/// Sets the part `T` from an exponential distribution: many small values, and a few large ones.
pub fn set_exponential<T: Part<Value = f32>>(mean: f32) -> SetExponential<T> {
    SetExponential { mean }
}

/// The affector that [`set_exponential`] makes.
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
pub struct SetExponential<T: Part> {
    /// Zero or more.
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
        check::non_negative("the mean", self.mean)
    }
}

/// Sets the part `T` from a log-normal distribution. It suits the sizes of drops and debris.
pub fn set_log_normal<T: Part<Value = f32>>(median: f32, sigma: f32) -> SetLogNormal<T> {
    SetLogNormal { median, sigma }
}

/// The affector that [`set_log_normal`] makes.
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
pub struct SetLogNormal<T: Part> {
    /// The value that half of the particles are below. Zero or more.
    pub median: T::Value,
    /// The standard deviation of the value's logarithm, from 0 to 4.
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
        check::non_negative("the median", self.median)?;
        check::that((0.0..=4.0).contains(&self.sigma), "sigma", self.sigma, "from 0 to 4")
    }
}

/// Sets the part `T` to a value from `min` to `max`. Values are most likely at `mode`, and less likely towards the
/// ends.
pub fn set_triangular<T: Part<Value = f32>>(min: f32, mode: f32, max: f32) -> SetTriangular<T> {
    SetTriangular { min, mode, max }
}

/// The affector that [`set_triangular`] makes.
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "T::Value: serde::Serialize + serde::de::DeserializeOwned")
)]
#[non_exhaustive]
pub struct SetTriangular<T: Part> {
    /// The smallest value.
    pub min: T::Value,
    /// The most likely value.
    pub mode: T::Value,
    /// The largest value.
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
