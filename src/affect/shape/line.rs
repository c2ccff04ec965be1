//! A straight line.

use crate::affect::basis::Basis;
use crate::parts::Pos;
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};
use glam::Vec3;

/// Sets [`Pos`] uniformly between two points. The normal is a random direction at right angles to the line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Line {
    /// One end.
    pub from: Vec3,
    /// The other end.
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
        check::finite("the line's start", self.from)?;
        check::finite("the line's end", self.to)
    }
}
