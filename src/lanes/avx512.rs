//! Batches of sixteen particles, for the feature `avx512`.

use super::avx2::{EVEN_LANES, ODD_LANES};
use super::load::from_array;
use super::ops::{MAX_WIDTH, PICK};
use super::registers::Registers;
use crate::inline_lanes;
use fearless_simd::{Avx512, f32x16, i32x16, mask32x16, prelude::*, u8x64, u16x32, u32x16};
use std::arch::x86_64::{_mm512_mulhrs_epi16, _mm512_permutexvar_epi32, _mm512_shuffle_ps};

fearless_simd::kernel!(
    #[inline(always)]
    fn permute(avx512: Avx512, table: u32x16<Avx512>, index: u32x16<Avx512>) -> u32x16<Avx512> {
        _mm512_permutexvar_epi32(index.into(), table.into()).simd_into(avx512)
    }
);

fearless_simd::kernel!(
    #[inline(always)]
    fn rounded_product(avx512: Avx512, a: u16x32<Avx512>, b: u16x32<Avx512>) -> u16x32<Avx512> {
        _mm512_mulhrs_epi16(a.into(), b.into()).simd_into(avx512)
    }
);

fearless_simd::kernel!(
    #[inline(always)]
    fn unzip_blocks(avx512: Avx512, a: f32x16<Avx512>, b: f32x16<Avx512>) -> (f32x16<Avx512>, f32x16<Avx512>) {
        let even = _mm512_shuffle_ps::<EVEN_LANES>(a.into(), b.into());
        let odd = _mm512_shuffle_ps::<ODD_LANES>(a.into(), b.into());
        (even.simd_into(avx512), odd.simd_into(avx512))
    }
);

#[inline_lanes]
impl Registers<MAX_WIDTH> for Avx512 {
    type Bytes = u8x64<Self>;
    type Halves = u16x32<Self>;
    type Signed = i32x16<Self>;
    type Words = u32x16<Self>;
    type Floats = f32x16<Self>;
    type Flags = mask32x16<Self>;

    fn rounded_product(self, a: u16x32<Self>, b: u16x32<Self>) -> Option<u16x32<Self>> {
        Some(rounded_product(self, a, b))
    }

    fn not_less(self, _: f32x16<Self>, _: f32x16<Self>) -> Option<mask32x16<Self>> {
        None
    }

    fn permute(self, table: &[u32; PICK], _: usize, index: u32x16<Self>) -> Option<u32x16<Self>> {
        Some(permute(self, from_array(self, *table), index))
    }

    fn unzip_blocks(self, a: f32x16<Self>, b: f32x16<Self>) -> Option<(f32x16<Self>, f32x16<Self>)> {
        Some(unzip_blocks(self, a, b))
    }
}
