//! The three primitive lane types.
//!
//! The methods of each one return the other two, so they are declared together. `float.rs`, `uint.rs` and `mask.rs`
//! hold those methods.

use super::Lanes;

/// An `f32` for each particle.
///
/// "Binary operation `<` cannot be applied" means that a comparison has an answer for each particle, which no `bool`
/// can hold. Write [`lt`](Self::lt) and its like, and give the [`Mask`] to [`select`](Mask::select),
/// [`when`](crate::Batch::when) or [`kill`](crate::Batch::kill).
#[derive(Clone, Copy)]
pub struct Float<L: Lanes>(pub(crate) L, pub(crate) L::F);

/// A `u32` for each particle. Arithmetic wraps. Shifts are by at most 31.
#[derive(Clone, Copy)]
pub struct Uint<L: Lanes>(pub(crate) L, pub(crate) L::U);

/// A `bool` for each particle. Combine masks with `&`, `|` and `!`.
#[derive(Clone, Copy)]
pub struct Mask<L: Lanes>(pub(crate) L, pub(crate) L::M);
