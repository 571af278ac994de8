/* Finding bytes, many at a time. */
#ifndef NOISETILE_SIMD_SEARCH_H
#define NOISETILE_SIMD_SEARCH_H

#include "block.h"
#include "lane_set.h"

enum { NT_SEARCH_STEP = 32 };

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

/* Lists the indices of those in the span that equal `value`, and returns their count. It takes a
 * step at a time, so both arrays need room for the span's length rounded up to whole steps. */
NT_INLINE int nt_find_bytes(const uint8_t *bytes, nt_span span, uint8_t value, int32_t *found)
{
    if (memchr(&bytes[span.first], value, (size_t)(span.end - span.first)) == NULL) {
        return 0;
    }
    int count = 0;
    for (int at = span.first; at < span.end; at += NT_SEARCH_STEP) {
        uint32_t bits = nt_match_bytes(&bytes[at], value);
        bits &= span.end - at < NT_SEARCH_STEP ? ~(UINT32_MAX << (span.end - at)) : UINT32_MAX;
#if NT_LANES >= 8
        const nt_ints indices = at + NT_CONVERT(nt_ints, nt_lane_numbers());
        NT_UNROLL
        for (int i = 0; i < NT_SEARCH_STEP; i += NT_LANES) {
            count += nt_compress(&found[count], (bits >> i) & ((1U << NT_LANES) - 1), indices + i);
        }
#else
        for (; bits != 0; bits &= bits - 1) {
            found[count++] = at + __builtin_ctz(bits);
        }
#endif
    }
    return count;
}

#endif
