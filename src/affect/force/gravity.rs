//! One acceleration for all.

use crate::parts::Vel;
use crate::{Affector, Batch, Error, Has, Lanes, check, inline_lanes};
use glam::Vec3;

/// Accelerates every particle alike, in units a second squared: `Vel += gravity × dt`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gravity(pub Vec3);

impl Gravity {
    /// 9.81 along -y: the Earth's, in metres.
    pub const EARTH: Self = Self(Vec3::new(0.0, -9.81, 0.0));
}

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for Gravity {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        if p.pass.fast_path {
            p.set_component::<Vel>(1, p.get::<Vel>().y + self.0.y * p.dt());
        } else {
            p.set::<Vel>(p.get::<Vel>() + self.0 * p.dt());
        }
    }

    const HAS_FAST_PATH: bool = true;

    /// Upright gravity leaves two columns unwritten, which shows in the `throughput` example.
    fn allows_fast_path(&self) -> bool {
        (self.0.x.to_bits() | self.0.z.to_bits()) << 1 == 0
    }

    fn check(&self) -> Result<(), Error> {
        check::finite("gravity", self.0)
    }
}
