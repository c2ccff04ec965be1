//! The same acceleration for every particle.

use crate::parts::Vel;
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Accelerates every particle equally, in units per second squared: `Vel += gravity × dt`.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[piece(needs(Vel), label = "gravity")]
pub struct Gravity(pub Vec3);

impl Gravity {
    /// The Earth's gravity in metres: 9.81 along -y.
    pub const EARTH: Self = Self(Vec3::new(0.0, -9.81, 0.0));
}

#[inline_lanes]
impl<P: Has<Vel>, On> Affector<P, On> for Gravity {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        // This makes each zero negative. Adding 0.0 would turn a velocity of -0.0 into 0.0, unlike the fast path.
        let gravity = -(Vec3::ZERO - self.0);
        if p.is_fast_path() {
            p.set_component::<Vel>(1, p.get::<Vel>().y + gravity.y * p.dt());
        } else {
            p.set::<Vel>(p.get::<Vel>() + gravity * p.dt());
        }
    }

    const HAS_FAST_PATH: bool = true;

    /// Gravity along y does not need to write the x and z columns. The `throughput` example shows the gain.
    fn allows_fast_path(&self) -> bool {
        // Whether x and z are both zero. The shift drops the sign bit, so -0.0 counts too.
        (self.0.x.to_bits() | self.0.z.to_bits()) << 1 == 0
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }
}
