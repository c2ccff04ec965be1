//! The SIMD types that hold one batch.

#[cfg(target_arch = "x86_64")]
use super::avx2;
#[cfg(target_arch = "x86_64")]
use super::load::from_array;
use super::ops::{PICK, WIDTH};
use crate::inline_lanes;
use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*, u8x32, u16x16, u32x8};

/// The vectors of an instruction set that have `N` lanes of 32 bits.
///
/// The methods are instructions that have no portable name. They give `None` where there is no such instruction.
pub trait Registers<const N: usize>: Simd {
    type Bytes: SimdInt<Self, Element = u8, ByteVector = Self::Bytes>;
    type Halves: SimdInt<Self, Element = u16, ByteVector = Self::Bytes>;
    type Signed: SimdInt<Self, Element = i32, ByteVector = Self::Bytes> + SimdCvtTruncate<Self::Floats>;
    type Words: SimdInt<Self, Element = u32, Array = [u32; N], Mask = Self::Flags, ByteVector = Self::Bytes>;
    type Floats: SimdFloat<Self, Element = f32, Array = [f32; N], Mask = Self::Flags, ByteVector = Self::Bytes>
        + SimdCvtFloat<Self::Signed>;
    type Flags: SimdMask<Self, Ints = Self::Signed> + Select<Self::Floats> + Select<Self::Words>;

    /// `(a × b + 2¹⁴) >> 15`, on signed 16-bit lanes.
    fn rounded_product(self, a: Self::Halves, b: Self::Halves) -> Option<Self::Halves>;
    fn not_less(self, a: Self::Floats, b: Self::Floats) -> Option<Self::Flags>;
    /// `table[index]`, where `index < used`.
    fn permute(self, table: &[u32; PICK], used: usize, index: Self::Words) -> Option<Self::Words>;
    /// In each block of four lanes: the even ones of `a` and then of `b`, and likewise the odd ones.
    fn unzip_blocks(self, a: Self::Floats, b: Self::Floats) -> Option<(Self::Floats, Self::Floats)>;
}

#[inline_lanes]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
impl<S: Simd> Registers<WIDTH> for S {
    type Bytes = u8x32<S>;
    type Halves = u16x16<S>;
    type Signed = i32x8<S>;
    type Words = u32x8<S>;
    type Floats = f32x8<S>;
    type Flags = mask32x8<S>;

    fn rounded_product(self, a: u16x16<S>, b: u16x16<S>) -> Option<u16x16<S>> {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = self.level().as_avx2() {
            return Some(from_array(self, *avx2::rounded_product(token, from_array(token, *a), from_array(token, *b))));
        }
        None
    }

    fn not_less(self, a: f32x8<S>, b: f32x8<S>) -> Option<mask32x8<S>> {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = self.level().as_avx2() {
            let flags: f32x8<S> =
                from_array(self, *avx2::not_less(token, from_array(token, *a), from_array(token, *b)));
            return Some(mask32x8::from_vector(flags.bitcast()));
        }
        None
    }

    fn unzip_blocks(self, a: f32x8<S>, b: f32x8<S>) -> Option<(f32x8<S>, f32x8<S>)> {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = self.level().as_avx2() {
            let (even, odd) = avx2::unzip_blocks(token, from_array(token, *a), from_array(token, *b));
            return Some((from_array(self, *even), from_array(self, *odd)));
        }
        None
    }

    fn permute(self, table: &[u32; PICK], used: usize, index: u32x8<S>) -> Option<u32x8<S>> {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = self.level().as_avx2() {
            let (halves, _) = table.as_chunks();
            let half = |half: usize| -> u32x8<S> {
                from_array(self, *avx2::permute(token, from_array(token, halves[half]), from_array(token, *index)))
            };
            return Some(if used <= WIDTH { half(0) } else { (index >> 3).simd_eq(0).select(half(0), half(1)) });
        }
        None
    }
}
