//! How a force weakens with distance.

use crate::lanes::Float;
use crate::{Error, Lanes, check, inline_lanes};

/// How a force weakens with the distance `d` from its centre, where it is at full strength.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Falloff {
    /// The same everywhere.
    #[default]
    None,
    /// `1 - d / range`: nothing is felt past this range, which is above zero.
    Linear(f32),
    /// `1 / (1 + (d / core)²)`: half strength at this distance, which is above zero, and an inverse square far off.
    InverseSquare(f32),
}

#[inline_lanes]
impl Falloff {
    /// One formula serves every variant, so that a change of variant leaves a shader as it is.
    pub(super) fn at<L: Lanes>(self, distance: Float<L>) -> Float<L> {
        let (per_range, per_core) = match self {
            Self::None => (0.0, 0.0),
            Self::Linear(range) => (range.max(1e-12).recip(), 0.0),
            Self::InverseSquare(core) => (0.0, core.max(1e-12).recip()),
        };
        let (one, cores) = (distance.literal(1.0), distance * per_core);
        ((one - distance * per_range) / (one + cores * cores)).max(one.literal(0.0))
    }

    pub(super) fn check(self) -> Result<(), Error> {
        match self {
            Self::None => Ok(()),
            Self::Linear(distance) | Self::InverseSquare(distance) => check::positive("the falloff distance", distance),
        }
    }
}
