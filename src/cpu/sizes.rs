//! How many rows are worked on together.

use crate::layout::columns::MIN_STRIDE;

/// The rows of a block. They stay in the L2 cache from their update until their holes are filled.
pub(super) const BLOCK: usize = 8192;

/// The rows of a tile. They stay in the L1 cache from one loop of a policy to the next.
///
/// It is 512, and must not exceed `MIN_STRIDE`, which lets the optimiser prove that columns do not overlap.
pub(super) const TILE: usize = MIN_STRIDE;
