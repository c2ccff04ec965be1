//! How long a particle lives.

use crate::affect::Spread;
use crate::parts::Life;
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};

/// Sets a particle's lifetime in seconds, and does not change its age. With a lifetime of zero, the particle dies in
/// the step in which it is born.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lifetime(pub Spread<f32>);

impl Lifetime {
    /// A constant or a range of seconds, zero or more.
    pub fn new(seconds: impl Into<Spread<f32>>) -> Self {
        Self(seconds.into())
    }
}

#[inline_lanes]
impl<P: Has<Life>, On> Affector<P, On> for Lifetime {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let seconds = self.0.sample(p);
        p.set_component::<Life>(1, seconds);
    }

    fn check(&self) -> Result<(), Error> {
        self.0.check("the lifetime")?;
        let (from, to) = self.0.ends();
        check::non_negative("the lifetime", from.min(to))
    }
}
