//! Wrapping positions around a box.

use crate::parts::{Pos, PrevPos};
use crate::piece::Piece;
use crate::{Affector, Batch, Error, Has, Lanes, inline_lanes};
use glam::Vec3;

/// Moves a particle that leaves a box back in through the opposite face, however far it has gone.
///
/// If you move `center` with the camera, a small box of snow seems to fill the world. [`PrevPos`] moves by the same
/// amount, so the jump draws no streak. A trail has a gap there.
#[derive(Clone, Copy, Debug, PartialEq, Piece)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
#[piece(needs(Pos), rust = "Wrap::new({size})")]
pub struct Wrap {
    /// The box's centre, in world space.
    #[param(position, default, method = "at", label = "the centre of the wrapping box")]
    pub center: Vec3,
    /// The lengths of its sides. An axis whose side is zero does not wrap.
    #[param(non_negative, label = "the size of the wrapping box")]
    pub size: Vec3,
}

impl Wrap {
    /// A box centred on the origin.
    pub fn new(size: impl Into<Vec3>) -> Self {
        Self { center: Vec3::ZERO, size: size.into() }
    }

    /// The same box, moved to `center`.
    pub fn at(self, center: impl Into<Vec3>) -> Self {
        Self { center: center.into(), ..self }
    }
}

#[inline_lanes]
impl<P: Has<Pos>, On> Affector<P, On> for Wrap {
    fn apply<L: Lanes<On = On>>(&self, p: &mut Batch<P, L>) {
        let boxes = (p.get::<Pos>() - self.center) * self.size.max(Vec3::splat(1e-12)).recip();
        let jump = (boxes + boxes.x.literal(0.5)).floor() * self.size;
        *p.get_mut::<Pos>() -= jump;
        p.mark_jump(jump.abs().max_element().gt(jump.x.literal(0.0)));
        if let Some(previous) = p.try_get::<PrevPos>() {
            p.try_set::<PrevPos>(previous - jump);
        }
    }

    fn check(&self) -> Result<(), Error> {
        self.check_params()
    }

    fn shift_origin(&mut self, origin: Vec3) {
        self.shift_params::<P>(origin);
    }
}
