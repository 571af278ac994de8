/* Finding bytes, many at a time. */
#ifndef NOISETILE_SIMD_SEARCH_H
#define NOISETILE_SIMD_SEARCH_H

#include "vector.h"

/* A bit for each of the 32 bytes that equals `value`. */
NT_INLINE uint32_t nt_match_bytes(const uint8_t *bytes, uint8_t value)
{
#ifdef __AVX2__
    const __m256i all = _mm256_loadu_si256((const void *)bytes);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(all, _mm256_set1_epi8((char)value)));
#else
    const uint64_t ones = UINT64_MAX / 255;
    uint32_t bits = 0;
    for (int word = 0; word < 4; word++) {
        uint64_t x;
        memcpy(&x, &bytes[8 * word], sizeof x);
        x ^= ones * value;
        /* Sets the top bit of each byte that is 0; the product gathers those in its top byte. */
        const uint64_t zeros = ~(((x & 127 * ones) + 127 * ones) | x) & 128 * ones;
        bits |= (uint32_t)((zeros >> 7) * 0x0102040810204080U >> 56) << 8 * word;
    }
    return bits;
#endif
}

/* Lists the indices of those that equal `value`, among a multiple of 32 from `first` on. Returns
 * their count. */
NT_INLINE int nt_find_bytes(const uint8_t *bytes, int first, int count, uint8_t value,
                            int32_t *found)
{
    int total = 0;
    for (int at = first; at < first + count; at += 64) {
        uint64_t bits = nt_match_bytes(&bytes[at], value);
        bits |=
            at + 32 < first + count ? (uint64_t)nt_match_bytes(&bytes[at + 32], value) << 32 : 0;
        for (; bits != 0; bits &= bits - 1) {
            found[total++] = at + __builtin_ctzll(bits);
        }
    }
    return total;
}

#endif
