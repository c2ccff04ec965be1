//! The instructions that `fearless_simd` has no portable name for.

use bytemuck::cast;
use std::arch::x86_64::{_CMP_NLT_UQ, _mm256_cmp_ps, _mm256_mulhrs_epi16, _mm256_permutevar8x32_epi32};

fearless_simd::kernel!(
    #[inline(always)]
    pub fn permute(_avx2: Avx2, table: [u32; 8], index: [u32; 8]) -> [u32; 8] {
        cast(_mm256_permutevar8x32_epi32(cast(table), cast(index)))
    }
);

fearless_simd::kernel!(
    /// `(a × b + 2¹⁴) >> 15`, on signed 16-bit lanes.
    #[inline(always)]
    pub fn rounded_product(_avx2: Avx2, a: [u16; 16], b: [u16; 16]) -> [u16; 16] {
        cast(_mm256_mulhrs_epi16(cast(a), cast(b)))
    }
);

fearless_simd::kernel!(
    #[inline(always)]
    pub fn not_less(_avx2: Avx2, a: [f32; 8], b: [f32; 8]) -> [i32; 8] {
        cast(_mm256_cmp_ps::<_CMP_NLT_UQ>(cast(a), cast(b)))
    }
);
