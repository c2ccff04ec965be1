//! Making a SIMD vector from an array.

use fearless_simd::prelude::*;

/// Gives the same as `load_array`.
///
/// That reads unaligned memory, which debug assertions check each time. The checks would take most of a dev build's
/// step, as `scripts/race-release build` shows.
#[inline(always)]
pub(crate) fn from_array<S: Simd, V: SimdBase<S, Element: Default>>(simd: S, array: V::Array) -> V {
    let mut vector = V::splat(simd, Default::default());
    *vector.as_mut_array() = array;
    vector
}
