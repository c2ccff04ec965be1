//! A straight line.

use crate::affect::basis::Basis;
use crate::parts::Pos;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Sets [`Pos`] uniformly between two points. The normal is a random direction at right angles to the line.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[piece(needs(Pos), rust = "Line::new({from}, {to})")]
pub struct Line {
    /// One end.
    #[param(label = "the line's start")]
    pub from: Vec3,
    /// The other end.
    #[param(label = "the line's end")]
    pub to: Vec3,
}

impl Line {
    /// The line between two points, which may be the same.
    pub fn new(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        Self { from: from.into(), to: to.into() }
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Line {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let span = self.to - self.from;
        let fraction = p.random();
        let around = p.random_on_circle();
        p.set::<Pos>(self.from + span * fraction);
        p.set_normal(Basis::around(span).flat(around));
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
