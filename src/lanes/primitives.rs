//! The three primitive lane types.
//!
//! The methods of each one return the other two, so they are declared together. `float.rs`, `uint.rs` and `mask.rs`
//! hold those methods.

use super::Lanes;

/// An `f32` for each particle.
///
/// If the compiler says "binary operation `<` cannot be applied", use [`lt`](Self::lt) or a similar method. A
/// comparison has one result for each particle, so it returns a [`Mask`] and not a `bool`. Pass the mask to
/// [`select`](Mask::select), [`when`](crate::Batch::when) or [`kill`](crate::Batch::kill).
#[derive(Clone, Copy)]
pub struct Float<L: Lanes>(pub(crate) L, pub(crate) L::F);

/// A `u32` for each particle. Arithmetic wraps. Shifts are by at most 31.
#[derive(Clone, Copy)]
pub struct Uint<L: Lanes>(pub(crate) L, pub(crate) L::U);

/// A `bool` for each particle. Combine masks with `&`, `|` and `!`.
#[derive(Clone, Copy)]
pub struct Mask<L: Lanes>(pub(crate) L, pub(crate) L::M);
