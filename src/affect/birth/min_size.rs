//! A lower limit on size.
#![allow(dead_code, reason = "only effect files use it")]

use crate::parts::{End, Size};
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};

/// Raises [`Size`] and the end size to at least this value.
#[derive(Clone)]
pub(crate) struct MinSize(pub f32);

#[inline_lanes]
impl<P: Has<Size> + Has<End<Size>>, On> Affector<P, On> for MinSize {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        p.set::<Size>(p.get::<Size>().max(self.0));
        p.set::<End<Size>>(p.get::<End<Size>>().max(self.0));
    }

    fn check(&self) -> Result<(), Error> {
        check::non_negative("the least size", self.0)
    }
}
