//! A loop that each particle leaves by itself.

use super::{Float, Lanes, Mask};
use crate::inline_lanes;

/// Calls `body` up to `max` times for the particles in `running`, and returns the last state of each.
///
/// `body` returns the next state, and the particles that need another round. On the GPU it is called once, and becomes
/// a WGSL loop, so it must change nothing but the state. Another `max` builds a new shader.
///
/// ```
/// use motes::lanes::repeat;
/// use motes::prelude::*;
///
/// #[affector]
/// fn halve_until_small<P: Has<Size>, L: Lanes>(p: &mut Batch<P, L>) {
///     let size = p.get::<Size>();
///     let [size] = repeat(10, size.gt(1.0), [size], |[size]| ([size * 0.5], size.gt(2.0)));
///     p.set::<Size>(size);
/// }
///
/// let mut rocks = System::<Parts![Size]>::builder(3).on_update(halve_until_small()).build()?;
/// [0.3, 1.5, 10.0].into_iter().try_for_each(|size| rocks.push(parts![Size(size)]))?;
/// rocks.step(0.1)?;
/// assert_eq!(rocks.column::<Size>(), [0.3, 0.75, 0.625]);
/// # Ok::<(), motes::Error>(())
/// ```
#[inline_lanes]
pub fn repeat<L: Lanes, const N: usize>(
    max: u32,
    mut running: Mask<L>,
    state: [Float<L>; N],
    mut body: impl FnMut([Float<L>; N]) -> ([Float<L>; N], Mask<L>),
) -> [Float<L>; N] {
    let lanes = running.0;
    let last = lanes.repeat(max, unwrap_floats(lanes, state), |mut state| {
        let (next, again) = body(wrap_floats(lanes, state));
        for index in 0..N {
            state[index] = lanes.select(running.1, next[index].1, state[index]);
        }
        running &= again;
        (state, running.1)
    });
    wrap_floats(lanes, last)
}

// The loops of this file use indices. An array's `map` may not be inlined, and a dev build does not unroll a `zip`.

#[inline_lanes]
pub(crate) fn unwrap_floats<L: Lanes, const N: usize>(lanes: L, floats: [Float<L>; N]) -> [L::F; N] {
    let mut inner = [lanes.const_float(0.0); N];
    for index in 0..N {
        inner[index] = floats[index].1;
    }
    inner
}

#[inline_lanes]
pub(crate) fn wrap_floats<L: Lanes, const N: usize>(lanes: L, inner: [L::F; N]) -> [Float<L>; N] {
    let mut floats = [Float::constant(lanes, 0.0); N];
    for index in 0..N {
        floats[index].1 = inner[index];
    }
    floats
}
