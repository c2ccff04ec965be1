//! The instructions that `fearless_simd` has no portable name for.

use fearless_simd::{Avx2, f32x8, prelude::*, u16x16, u32x8};
use std::arch::x86_64::{
    _CMP_NLT_UQ, _mm256_cmp_ps, _mm256_mulhrs_epi16, _mm256_permutevar8x32_epi32, _mm256_shuffle_ps,
};

/// What a shuffle takes from a block of four lanes: two bits for each lane of its result.
pub const EVEN_LANES: i32 = 0b10_00_10_00;
pub const ODD_LANES: i32 = 0b11_01_11_01;

fearless_simd::kernel!(
    #[inline(always)]
    pub fn permute(avx2: Avx2, table: u32x8<Avx2>, index: u32x8<Avx2>) -> u32x8<Avx2> {
        _mm256_permutevar8x32_epi32(table.into(), index.into()).simd_into(avx2)
    }
);

fearless_simd::kernel!(
    /// `(a × b + 2¹⁴) >> 15`, on signed 16-bit lanes.
    #[inline(always)]
    pub fn rounded_product(avx2: Avx2, a: u16x16<Avx2>, b: u16x16<Avx2>) -> u16x16<Avx2> {
        _mm256_mulhrs_epi16(a.into(), b.into()).simd_into(avx2)
    }
);

fearless_simd::kernel!(
    #[inline(always)]
    pub fn not_less(avx2: Avx2, a: f32x8<Avx2>, b: f32x8<Avx2>) -> f32x8<Avx2> {
        _mm256_cmp_ps::<_CMP_NLT_UQ>(a.into(), b.into()).simd_into(avx2)
    }
);

fearless_simd::kernel!(
    #[inline(always)]
    pub fn unzip_blocks(avx2: Avx2, a: f32x8<Avx2>, b: f32x8<Avx2>) -> (f32x8<Avx2>, f32x8<Avx2>) {
        let even = _mm256_shuffle_ps::<EVEN_LANES>(a.into(), b.into());
        let odd = _mm256_shuffle_ps::<ODD_LANES>(a.into(), b.into());
        (even.simd_into(avx2), odd.simd_into(avx2))
    }
);
