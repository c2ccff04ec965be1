//! What lane code needs when it calls plain Rust, which is possible only on the CPU.

use glam::Vec3;

/// A function that the game passes to a step. It takes two points, and returns the first hit's point and normal.
pub type RayQuery<'a> = dyn Fn(Vec3, Vec3) -> Option<(Vec3, Vec3)> + Sync + 'a;

#[derive(Clone, Copy, Default)]
#[allow(missing_debug_implementations)]
pub struct Context<'a> {
    /// How many lanes hold particles. The others hold garbage.
    pub(crate) occupied: usize,
    pub(crate) rays: Option<&'a RayQuery<'a>>,
}
