//! The commonest updates as one loop.
//!
//! So little work is done in them that a loop for each piece would take much longer: see `benches/file.rs`.

use super::pieces::UpdatePiece;
use crate::affect::{Advance, Drag, Gravity, OverLife, ScaleOverLife, Wind};
use crate::parts::{Color, Size};
use crate::{Affector, Batch, Error, Lanes, Particle, inline_lanes};

pub type Fused = (
    (Maybe<Gravity>, Maybe<Wind>, Maybe<Drag>, Advance),
    (Maybe<OverLife<Color>>, Maybe<OverLife<Size>>, Maybe<ScaleOverLife<Size>>),
);

/// The same update, if it moves particles in the order of [`Fused`] and sets their colour and size at most once.
pub fn fuse(pieces: &[UpdatePiece]) -> Option<Fused> {
    let (mut gravity, mut wind, mut drag, mut stage) = (None, None, None, 0);
    let (mut color, mut size, mut factor) = (None, None, None);
    for piece in pieces {
        let unsized_so_far = size.is_none() && factor.is_none();
        match piece.clone() {
            UpdatePiece::Gravity(piece) if stage < 1 => (gravity, stage) = (Some(piece), 1),
            UpdatePiece::Wind(piece) if stage < 2 => (wind, stage) = (Some(piece), 2),
            UpdatePiece::Drag(piece) if stage < 3 => (drag, stage) = (Some(piece), 3),
            UpdatePiece::Advance(_) if stage < 4 => stage = 4,
            UpdatePiece::ColorOverLife(piece) if color.is_none() => color = Some(piece),
            UpdatePiece::SizeOverLife(piece) if unsized_so_far => size = Some(piece),
            UpdatePiece::SizeFactorOverLife(piece) if unsized_so_far => factor = Some(piece),
            _ => return None,
        }
    }
    (stage == 4)
        .then_some(((Maybe(gravity), Maybe(wind), Maybe(drag), Advance), (Maybe(color), Maybe(size), Maybe(factor))))
}

/// An affector or none. It branches in Rust, so it is for the CPU only.
#[derive(Clone)]
pub struct Maybe<A>(Option<A>);

#[inline_lanes]
impl<P: Particle, A: Affector<P>> Affector<P> for Maybe<A> {
    fn apply<L: Lanes<On = crate::Cpu>>(&self, p: &mut Batch<P, L>) {
        if let Some(affector) = &self.0 {
            affector.apply(p);
        }
    }

    const HAS_FAST_PATH: bool = A::HAS_FAST_PATH;

    fn allows_fast_path(&self) -> bool {
        self.0.as_ref().is_none_or(A::allows_fast_path)
    }

    fn check(&self) -> Result<(), Error> {
        self.0.as_ref().map_or(Ok(()), A::check)
    }
}
