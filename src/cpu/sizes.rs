//! How many rows are worked on together.

use crate::Particle;
use crate::layout::particle::is_dynamic;

/// The rows of a block. They stay in the L2 cache from their update until their holes are filled.
pub(super) const BLOCK: usize = 8192;

/// The rows of a tile. They stay in the L1 cache from one loop of a policy to the next.
pub(super) const TILE: usize = 512;

/// The rows of the longest tile.
pub(super) const LONG_TILE: usize = 2 * TILE;

/// The rows of a tile in an update.
///
/// Each loop over a dynamic layout first looks up its columns, so its tiles are longer: see `benches/file.rs`.
#[inline(always)]
pub(super) const fn update_tile<P: Particle>() -> usize {
    if is_dynamic::<P>() { LONG_TILE } else { TILE }
}

/// Whether an update that is one loop can take a whole block in one call. That of a dynamic layout takes one tile.
#[inline(always)]
pub(super) const fn takes_blocks<P: Particle>() -> bool {
    !is_dynamic::<P>()
}
