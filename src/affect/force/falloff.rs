//! How a force weakens with distance.

use crate::lanes::Float;
use crate::piece::Argument;
use crate::{Lanes, inline_lanes};

/// How a force weakens with the distance `d` from its centre. At the centre it has full strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Argument)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Falloff {
    /// The same everywhere.
    #[default]
    None,
    /// `1 - d / range`. There is no force beyond this range, which must be above zero.
    Linear(#[param(positive, label = "the falloff distance")] f32),
    /// `1 / (1 + (d / core)²)`. The force has half strength at this distance, which must be above zero. Far away, it
    /// follows an inverse square law.
    InverseSquare(#[param(positive, label = "the falloff distance")] f32),
}

#[inline_lanes]
impl Falloff {
    /// Every variant uses the same formula, so that changing the variant does not change the shader.
    pub(super) fn at<L: Lanes>(self, distance: Float<L>) -> Float<L> {
        let (per_range, per_core) = match self {
            Self::None => (0.0, 0.0),
            Self::Linear(range) => (range.max(1e-12).recip(), 0.0),
            Self::InverseSquare(core) => (0.0, core.max(1e-12).recip()),
        };
        let one = distance.literal(1.0);
        let ratio = distance * per_core;
        ((one - distance * per_range) / (one + ratio * ratio)).max(one.literal(0.0))
    }
}
