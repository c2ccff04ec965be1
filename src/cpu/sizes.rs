//! How many rows are worked on together.

/// The rows of a block. They stay in the L2 cache from their update until their holes are filled.
pub(super) const BLOCK: usize = 8192;

/// The rows of a tile. They stay in the L1 cache from one loop of a policy to the next.
pub(super) const TILE: usize = 512;
