//! What the affectors that are generic over a part can do with floats and vectors alike.

use crate::lanes::{Float, Float4, Wide};
use crate::layout::Interpolate;
use crate::{Lanes, inline_lanes};
use glam::{Vec2, Vec3, Vec4};

/// A float or a vector of floats.
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(message = "this needs a part that holds a float or a vector, not `{Self}`")]
pub trait FloatValue: Interpolate {
    /// `a + b`.
    fn sum<L: Lanes>(a: Self::Wide<L>, b: Self::Wide<L>) -> Self::Wide<L>;

    /// A value in lanes. It calls `next` once for each component, in order.
    #[inline(always)]
    fn from_components<L: Lanes>(mut next: impl FnMut() -> Float<L>) -> Self::Wide<L> {
        let x = next();
        let y = if Self::COLUMNS > 1 { next() } else { x };
        let z = if Self::COLUMNS > 2 { next() } else { x };
        let w = if Self::COLUMNS > 3 { next() } else { x };
        Wide::from_words(Float4::new(x, y, z, w).to_words())
    }

    /// Its floats, in order.
    fn components(self) -> impl Iterator<Item = f32> {
        self.to_words().into_iter().take(Self::COLUMNS).map(f32::from_bits)
    }
}

macro_rules! float_value {
    ($($plain:ty),*) => {$(
        #[inline_lanes]
        impl FloatValue for $plain {
            fn sum<L: Lanes>(a: Self::Wide<L>, b: Self::Wide<L>) -> Self::Wide<L> {
                a + b
            }
        }
    )*};
}

float_value!(f32, Vec2, Vec3, Vec4);
