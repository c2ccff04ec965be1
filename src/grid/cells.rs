//! Counting a grid's cells.

use glam::Vec3;

/// The x, y and z of the cell with this index.
pub(super) fn cell_of([across, up, _]: [u32; 3], index: u32) -> [u32; 3] {
    [index % across, index / across % up, index / across / up]
}

pub(super) fn to_floats(counts: [u32; 3]) -> Vec3 {
    counts.map(|count| count as f32).into()
}
