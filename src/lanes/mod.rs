//! Values that hold one number for each particle of a batch, and their maths.
//!
//! On the CPU a [`Float`] is a SIMD register. On the GPU it is a line of the generated shader. The types have glam's
//! operators and method names, and you can mix them with `f32` and glam values. You cannot use `if` on a lane value.
//! Compare to get a [`Mask`], and then call [`select`](Mask::select).
//!
//! Every CPU instruction set gives the same bits, because nothing here fuses a multiply with an add or calls the
//! platform's maths library.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(feature = "avx512", target_arch = "x86_64"))]
mod avx512;
pub(crate) mod borrowed;
pub(crate) mod context;
mod float;
mod functions;
pub(crate) mod isa;
pub(crate) mod load;
mod mask;
pub(crate) mod memory;
mod operators;
pub(crate) mod ops;
mod primitives;
mod quat;
pub(crate) mod random;
pub(crate) mod registers;
pub(crate) mod repeat;
mod runs;
pub(crate) mod simd;
mod uint;
mod vector;
mod wide;

pub(crate) use ops::Lanes;
pub use primitives::{Float, Mask, Uint};
pub use quat::FloatQuat;
pub use random::mix as hash;
pub use repeat::repeat;
pub use vector::{Float2, Float3, Float4};
pub(crate) use wide::operand;
pub use wide::{Operand, Wide};
