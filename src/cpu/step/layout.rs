//! What a step knows of its layout, as plain data.

use crate::Particle;
use crate::cpu::kernel::bounds::has_size;
use crate::cpu::sizes::{BLOCK, takes_blocks, update_tile};
use crate::layout::Layout;
use crate::parts::{Id, Life, Owner, Pos, Seed};

/// The first column of each part that the step itself uses, and what else depends on the layout.
#[derive(Clone, Copy)]
pub(crate) struct StepLayout {
    pub pos: Option<usize>,
    pub id: Option<usize>,
    pub seed: Option<usize>,
    pub owner: Option<usize>,
    pub life: Option<usize>,
    pub has_size: bool,
    /// The rows of a tile in an update.
    pub update_tile: usize,
    /// The most rows that an update can take in one call.
    pub most_offered: usize,
}

impl StepLayout {
    pub fn of<P: Particle>(layout: Layout<P>) -> Self {
        Self {
            pos: layout.column_of::<Pos>(),
            id: layout.column_of::<Id>(),
            seed: layout.column_of::<Seed>(),
            owner: layout.column_of::<Owner>(),
            life: layout.column_of::<Life>(),
            has_size: has_size::<P>(),
            update_tile: update_tile::<P>(),
            most_offered: if takes_blocks::<P>() { BLOCK } else { update_tile::<P>() },
        }
    }
}
