//! Stretching and moving any shape.

use crate::affect::Spread;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Stretches and moves the shape that comes before it: `Pos = Pos × scale + offset`. The normal is not changed.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[piece(needs(Pos), label = "the shape", rust = "Reshape::new({scale}, {offset})")]
pub struct Reshape {
    /// The factor along each axis. A factor of 0 flattens the shape.
    #[param(scale, default = Vec3::ONE)]
    pub scale: Vec3,
    /// What is then added.
    #[param(default)]
    pub offset: Spread<Vec3>,
}

impl Reshape {
    /// A stretch, and then a constant or a random offset.
    pub fn new(scale: impl Into<Vec3>, offset: impl Into<Spread<Vec3>>) -> Self {
        Self { scale: scale.into(), offset: offset.into() }
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Reshape {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let offset = self.offset.sample(p);
        p.set::<Pos>(p.get::<Pos>() * self.scale + offset);
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
