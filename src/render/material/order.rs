//! The order in which particles are drawn.

/// The order in which one system's particles are drawn. Later ones cover earlier ones.
///
/// Ties are broken by the `Id` part, or by age if there is no `Id`. This stops tied particles from flickering when a
/// death moves particles in storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// The order in storage, which needs no sorting. Use it for additive and solid particles.
    Unsorted,
    /// Farthest from the camera first.
    Depth,
    /// Newest on top. It sorts by age, or by `Id` in a layout without `Life`.
    OldestFirst,
    /// Oldest on top.
    NewestFirst,
}
