/* Sets of a vector's lanes, and packing their numbers into a list and back. For *.isa.c files. */
#ifndef NOISETILE_SIMD_LANE_SET_H
#define NOISETILE_SIMD_LANE_SET_H

#include "vector.h"

typedef unsigned nt_lane_set; /* a bit for each lane */

// NOLINTBEGIN(portability-simd-intrinsics)

NT_INLINE nt_lane_set nt_lanes_where(nt_ints mask)
{
#if defined(__AVX512F__)
    return _mm512_test_epi32_mask((__m512i)mask, (__m512i)mask);
#elif defined(NT_X86)
    return (nt_lane_set)NT_X86(movemask_ps)((nt_floats)mask);
#elif defined(__wasm_simd128__)
    return (nt_lane_set)wasm_i32x4_bitmask(mask);
#else
    const nt_ints bits = mask & (nt_ints){1, 2, 4, 8};
    return (nt_lane_set)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/* AVX-512 compares straight to such a set, but compilers go by way of a vector unless told. */
NT_INLINE nt_lane_set nt_lanes_below(nt_floats a, nt_floats b)
{
#ifdef __AVX512VL__
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
#else
    return nt_lanes_where(a < b);
#endif
}

NT_INLINE nt_lane_set nt_lanes_unequal(nt_ints a, nt_ints b)
{
#ifdef __AVX512VL__
    return _mm512_cmpneq_epi32_mask((__m512i)a, (__m512i)b);
#else
    return nt_lanes_where(a != b);
#endif
}

/* Lists the numbers in those lanes, and returns how many. `list` needs room for a whole vector. */
NT_INLINE int nt_compress(int32_t *list, nt_lane_set lanes, nt_ints x)
{
#ifdef __AVX512F__
    _mm512_storeu_si512(list, _mm512_maskz_compress_epi32((uint16_t)lanes, (__m512i)x));
    return __builtin_popcount(lanes);
#elif defined(__AVX2__)
    /* For each set of four lanes, a byte for each member. */
    static const uint32_t members[] = {0,     0,       1,       0x100,    2,     0x200,
                                       0x201, 0x20100, 3,       0x300,    0x301, 0x30100,
                                       0x302, 0x30200, 0x30201, 0x3020100};
    const uint64_t upper = members[lanes >> 4] + 0x04040404;
    const uint64_t order = members[lanes & 15] | upper << (8 * __builtin_popcount(lanes & 15));
    const __m256i indices = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)order));
    _mm256_storeu_si256((void *)list, _mm256_permutevar8x32_epi32((__m256i)x, indices));
    return __builtin_popcount(lanes);
#else
    int count = 0;
    NT_UNROLL
    for (int lane = 0; lane < NT_LANES; lane++) {
        list[count] = x[lane];
        count += (int)(lanes >> lane & 1);
    }
    return count;
#endif
}

/* The reverse: x, with those lanes taken from the list in turn. It may read a whole vector. */
NT_INLINE nt_floats nt_expand(nt_floats x, nt_lane_set lanes, const float *list)
{
#ifdef __AVX512VL__
    return _mm512_mask_expand_ps(x, (__mmask16)lanes, nt_load(list));
#else
    static const int32_t bits[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                   256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const nt_ints own = (nt_ints)nt_load((const float *)bits);
    nt_ints before = (int32_t)lanes & (own - 1); /* the lanes before each, and then their count */
    before -= before >> 1 & 0x5555;
    before = (before & 0x3333) + (before >> 2 & 0x3333);
    before = (before + (before >> 4)) & 0x0f0f;
    return nt_select(((int32_t)lanes & own) != 0, nt_pick(list, (before + (before >> 8)) & 15), x);
#endif
}

// NOLINTEND(portability-simd-intrinsics)

#endif
