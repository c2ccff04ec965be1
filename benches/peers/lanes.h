// The registers of the hand-written fountain: eight lanes of AVX2, or with -DAVX512 sixteen.
#pragma once
#include <immintrin.h>
#include <cstddef>
#include <cstdint>

#ifdef AVX512
#define SIMD(name) _mm512_##name
constexpr size_t LANES = 16;
using F = __m512;
using I = __m512i;
using Mask = __mmask16;
using MaskBits = uint16_t;
static inline I in_each_block(__m128i block) { return _mm512_broadcast_i32x4(block); }
static inline Mask at_least(F a, F b) { return _mm512_cmp_ps_mask(a, b, _CMP_GE_OQ); }
static inline MaskBits bits_of(Mask mask) { return mask; }
static inline void include(F p, Mask skipped, F& lo, F& hi) {
    lo = _mm512_mask_min_ps(lo, _knot_mask16(skipped), p, lo), hi = _mm512_mask_max_ps(hi, _knot_mask16(skipped), p, hi);
}
#else
#define SIMD(name) _mm256_##name
constexpr size_t LANES = 8;
using F = __m256;
using I = __m256i;
using Mask = __m256;
using MaskBits = uint8_t;
static inline I in_each_block(__m128i block) { return _mm256_broadcastsi128_si256(block); }
static inline Mask at_least(F a, F b) { return _mm256_cmp_ps(a, b, _CMP_GE_OQ); }
static inline MaskBits bits_of(Mask mask) { return _mm256_movemask_ps(mask); }
static inline void include(F p, Mask skipped, F& lo, F& hi) {
    p = _mm256_or_ps(p, skipped);  // NaN, which min and max then skip
    lo = _mm256_min_ps(p, lo), hi = _mm256_max_ps(p, hi);
}
#endif
