//! How each stock part follows a change of pose.

use crate::lanes::{Float, Float3, FloatQuat};
use crate::layout::WideOf;
use crate::layout::particle::{column_of, has};
use crate::parts::{Acc, Anchor, AngularVel, End, Orientation, Pos, PrevPos, Size, Start, Vel};
use crate::{Batch, Lanes, Part, Particle, inline_lanes};

#[inline_lanes]
impl<P: Particle, L: Lanes> Batch<P, L> {
    /// Changes the part `T`, and its start and end values, where the layout has them.
    pub(super) fn change<T: Part>(&mut self, f: impl Fn(WideOf<T, L>) -> WideOf<T, L>) {
        // Tested as constants, so that `f` is not even compiled for a part that is not there.
        if const { has::<P, T>() } {
            self.try_set::<T>(f(self.get_or_default::<T>()));
        }
        if const { has::<P, Start<T>>() } {
            self.try_set::<Start<T>>(f(self.get_or_default::<Start<T>>()));
        }
        if const { has::<P, End<T>>() } {
            self.try_set::<End<T>>(f(self.get_or_default::<End<T>>()));
        }
    }

    /// Rotates and scales every part except the positions.
    pub(super) fn transform(
        &mut self,
        vector: impl Fn(Float3<L>) -> Float3<L> + Copy,
        turn: FloatQuat<L>,
        size: Float<L>,
    ) {
        self.change::<Vel>(vector);
        self.change::<Acc>(vector);
        self.change::<Orientation>(|orientation| turn * orientation);
        self.change::<AngularVel>(|spin| turn * spin);
        self.change::<Size>(|own| own * size);
    }
}

/// Reads the field `$field` of a `#[repr(C)]` record of 32-bit words, given a function from word index to lanes.
macro_rules! field {
    ($word:ident, $record:ty, $($field:ident).+) => {{
        let first = std::mem::offset_of!($record, $($field).+) / 4;
        let last = size_of::<$record>() / 4 - 1;
        let words = [$word(first), $word(last.min(first + 1)), $word(last.min(first + 2)), $word(last.min(first + 3))];
        $crate::lanes::Wide::from_words(words)
    }};
}
pub(super) use field;

/// The first column of each part that is a position in the world.
pub(crate) fn position_columns<P: Particle>() -> impl Iterator<Item = usize> {
    let ends = [column_of::<P, Start<Pos>>(), column_of::<P, End<Pos>>()];
    [column_of::<P, Pos>(), column_of::<P, PrevPos>(), column_of::<P, Anchor>()].into_iter().chain(ends).flatten()
}
