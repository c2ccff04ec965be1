//! The order in which particles are drawn.

/// The order in which one system's particles are drawn. Later ones cover earlier ones.
///
/// Ties go by the `Id` part, or else by age, so that they do not flicker when a death moves particles in storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// As stored, which costs nothing. Right for additive and solid particles.
    Unsorted,
    /// Farthest from the camera first.
    Depth,
    /// Newest on top. Goes by age, or by `Id` in a layout without `Life`.
    OldestFirst,
    /// Oldest on top.
    NewestFirst,
}
