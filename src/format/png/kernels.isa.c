#include "kernels.h"
#include "simd/vector.h"

enum { WIDTH = NT_LANES * sizeof(float) };
typedef uint8_t bytes __attribute__((vector_size(WIDTH)));

/* ---- The filter ---- */

NT_INLINE bytes load(const uint8_t *source, size_t count)
{
    bytes vector = {0};
    memcpy(&vector, source, count);
    return vector;
}

NT_INLINE bytes pick(bytes mask, bytes yes, bytes no)
{
    return (mask & yes) | (~mask & no);
}

/* Paeth's predictor is whichever of a, b and c is nearest to p = a + b - c. This finds it in 8
 * bits. With c clamped between the other two, p lies `fall` above the lower, `rise` below the
 * higher, and |rise - fall| from c. So the lower wins if 2 fall <= rise, and the higher if 2 rise
 * <= fall. */
NT_INLINE bytes paeth(bytes a, bytes b, bytes c)
{
    bytes low = pick((bytes)(a <= b), a, b);
    bytes high = a ^ b ^ low;
    bytes rise = (c - low) & (bytes)(low <= c);
    bytes fall = (high - c) & (bytes)(c <= high);
    return pick((bytes)(fall <= rise >> 1), low, pick((bytes)(rise <= fall >> 1), high, c));
}

/* Up to one vector of residuals, from past the row's first pixel. */
NT_INLINE void filter_span(const uint8_t *row, const uint8_t *above, size_t count,
                           size_t pixel_size, uint8_t *residuals)
{
    bytes residual = load(row, count) - paeth(load(row - pixel_size, count), load(above, count),
                                              load(above - pixel_size, count));
    memcpy(residuals, &residual, count);
}

static void filter_row(const uint8_t *row, const uint8_t *above, size_t size, size_t pixel_size,
                       uint8_t *residuals)
{
    size_t at = 0;
    for (; at < pixel_size; at++) { /* with zeros to its left, the byte above is nearest */
        residuals[at] = (uint8_t)(row[at] - above[at]);
    }
    if (size - at < WIDTH) {
        filter_span(row + at, above + at, size - at, pixel_size, residuals + at);
        return;
    }
    size_t last = size - WIDTH; /* it overlaps the vector before it */
    for (; at < last; at += WIDTH) {
        filter_span(row + at, above + at, WIDTH, pixel_size, residuals + at);
    }
    filter_span(row + last, above + last, WIDTH, pixel_size, residuals + last);
}

/* ---- Literals ---- */

/* Six codes nearly always fit one store, even those of white noise. */
enum { GROUP = 6, STEP = 2 * GROUP };

NT_INLINE void put_each(nt_bits *bits, const nt_code codes[256], const uint8_t *next, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        nt_bits_put_code(bits, codes[next[i]]);
    }
}

/* Joins the codes before it touches the stream, so that successive calls overlap in the processor.
 * The lengths add up in the low byte of the codes' sum. */
NT_INLINE void put_group(nt_bits *bits, const nt_code codes[256], const uint8_t *group)
{
    nt_code joined = 0;
    uint64_t sum = 0;
    NT_UNROLL
    for (size_t i = 0; i < GROUP; i++) {
        nt_code code = codes[group[i]];
        joined = joined >> nt_code_length(code) | code;
        sum += code;
    }
    uint8_t length = (uint8_t)sum;
    if (__builtin_expect(length <= NT_MAX_PUT, true)) {
        nt_bits_put_top(bits, joined & ~(uint64_t)0xff, length);
    } else {
        put_each(bits, codes, group, GROUP);
    }
}

static void put_literals(nt_bits *stream, const nt_code codes[256], const uint8_t *next,
                         size_t size)
{
    nt_bits bits = *stream; /* in registers: the stores could alias the original */
    for (const uint8_t *stop = next + size / STEP * STEP; next < stop; next += STEP) {
        put_group(&bits, codes, next);
        put_group(&bits, codes, next + GROUP);
    }
    put_each(&bits, codes, next, size % STEP);
    *stream = bits;
}

const nt_image_kernels NT_ISA_NAME(nt_image_kernels) = {filter_row, put_literals};
