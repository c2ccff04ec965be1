//! The most common updates as one loop.
//!
//! Each piece does very little work, so a separate loop for each would be much slower: see `benches/file.rs`.

use super::pieces::UpdatePiece;
use crate::affect::{Advance, Drag, Gravity, OverLife, ScaleOverLife, Switch, Wind};
use crate::parts::{Color, Size};
use crate::{Affector, Batch, Error, Lanes, Particle, inline_lanes};
use glam::Vec3;

/// Wind and drag keep valid numbers when they are off, because the optimiser computes their decay before the loop.
/// It would otherwise use the unset bytes of a `None`, which can be denormal and so very slow.
pub type Fused = (
    (Maybe<Gravity>, Switch<Wind>, Switch<Drag>, Advance),
    (Maybe<OverLife<Color>>, Maybe<OverLife<Size>>, Maybe<ScaleOverLife<Size>>),
);

/// The same update as one loop. Its motion must be in the order of [`Fused`], and it may set colour and size only once.
pub fn fuse(pieces: &[UpdatePiece]) -> Option<Fused> {
    let mut gravity = None;
    let mut wind = Switch::off(Wind::new(Vec3::ZERO, 0.0));
    let mut drag = Switch::off(Drag(0.0));
    let mut color = None;
    let mut size = None;
    let mut factor = None;
    // The place in `Fused` of the last motion piece so far, counted from 1.
    let mut stage = 0;
    for piece in pieces {
        let size_is_unset = size.is_none() && factor.is_none();
        match piece.clone() {
            UpdatePiece::Gravity(piece) if stage < 1 => {
                gravity = Some(piece);
                stage = 1;
            }
            UpdatePiece::Wind(piece) if stage < 2 => {
                wind = Switch::on(piece);
                stage = 2;
            }
            UpdatePiece::Drag(piece) if stage < 3 => {
                drag = Switch::on(piece);
                stage = 3;
            }
            UpdatePiece::Advance(_) if stage < 4 => stage = 4,
            UpdatePiece::ColorOverLife(piece) if color.is_none() => color = Some(piece),
            UpdatePiece::SizeOverLife(piece) if size_is_unset => size = Some(piece),
            UpdatePiece::SizeFactorOverLife(piece) if size_is_unset => factor = Some(piece),
            _ => return None,
        }
    }
    (stage == 4).then_some(((Maybe(gravity), wind, drag, Advance), (Maybe(color), Maybe(size), Maybe(factor))))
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
