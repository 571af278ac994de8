/* Vectors of channels to packed pixels, on a little-endian machine. */
#ifndef NOISETILE_RENDER_LAYERS_PACKING_H
#define NOISETILE_RENDER_LAYERS_PACKING_H

#include "simd/vector.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels are packed by shifts");

typedef uint8_t lane_bytes __attribute__((vector_size(NT_LANES)));
typedef uint16_t lane_shorts __attribute__((vector_size(2 * NT_LANES)));

typedef struct {
    uint8_t *to; /* the next pixel */
    int depth;
    bool big_endian;
} packer;

/* Rounds to the nearest of the levels from 0 to `top`. */
NT_INLINE nt_words quantise(nt_floats level, float top)
{
    return (nt_words)(nt_clamp(level, 0, top) + NT_FLOAT_ROUNDER) & 0xffff;
}

NT_INLINE nt_words to_8_bits(nt_floats x)
{
    return quantise(255 * x, 255);
}

NT_INLINE nt_words to_16_bits(const packer *out, nt_floats x)
{
    nt_words level = quantise(65535 * x, 65535);
    return out->big_endian ? (level >> 8 | level << 8) & 0xffff : level;
}

NT_INLINE void put(packer *out, const void *bytes, size_t size)
{
    memcpy(out->to, bytes, size);
    out->to += size;
}

/* The low six bytes. Unless they are the last, one store of eight does it. */
NT_INLINE void put_six(packer *out, uint64_t bytes, bool last)
{
    memcpy(out->to, &bytes, last ? 6 : 8);
    out->to += 6;
}

NT_INLINE void put_floats(packer *out, const nt_floats *channels, int count)
{
    for (int lane = 0; lane < NT_LANES; lane++) {
        for (int channel = 0; channel < count; channel++) {
            float sample = channels[channel][lane];
            put(out, &sample, sizeof sample);
        }
    }
}

/* From 0 to 1, at a depth of 8 or 16. */
NT_INLINE void put_grey(packer *out, nt_floats grey)
{
    if (out->depth == 16) {
        lane_shorts shorts = NT_CONVERT(lane_shorts, to_16_bits(out, grey));
        put(out, &shorts, sizeof shorts);
    } else {
        lane_bytes bytes = NT_CONVERT(lane_bytes, NT_CONVERT(lane_shorts, to_8_bits(grey)));
        put(out, &bytes, sizeof bytes);
    }
}

NT_INLINE void put_rgb_bytes(packer *out, nt_words red, nt_words green, nt_words blue)
{
    nt_longs pairs = (nt_longs)(red | green << 8 | blue << 16);
    pairs = (pairs & 0xffffff) | (pairs >> 32 << 24);
    NT_UNROLL
    for (int i = 0; i < NT_LANES / 2; i++) {
        put_six(out, pairs[i], i == NT_LANES / 2 - 1);
    }
}

/* From 0 to 1, at a depth of 8 or 16. */
NT_INLINE void put_rgb(packer *out, nt_floats red, nt_floats green, nt_floats blue)
{
    if (out->depth == 8) {
        put_rgb_bytes(out, to_8_bits(red), to_8_bits(green), to_8_bits(blue));
        return;
    }
    const nt_words red_green = to_16_bits(out, red) | to_16_bits(out, green) << 16;
    const nt_words blues = to_16_bits(out, blue);
    NT_UNROLL
    for (int lane = 0; lane < NT_LANES; lane++) {
        put_six(out, red_green[lane] | (uint64_t)blues[lane] << 32, lane == NT_LANES - 1);
    }
}

NT_INLINE void put_rgba(packer *out, const nt_floats rgba[4])
{
    if (out->depth == 8) {
        const nt_words pixels = to_8_bits(rgba[0]) | to_8_bits(rgba[1]) << 8 |
                                to_8_bits(rgba[2]) << 16 | to_8_bits(rgba[3]) << 24;
        put(out, &pixels, sizeof pixels);
        return;
    }
    const nt_words red_green = to_16_bits(out, rgba[0]) | to_16_bits(out, rgba[1]) << 16;
    const nt_words blue_alpha = to_16_bits(out, rgba[2]) | to_16_bits(out, rgba[3]) << 16;
    for (int lane = 0; lane < NT_LANES; lane++) {
        put(out, (uint32_t[]){red_green[lane], blue_alpha[lane]}, sizeof(uint64_t));
    }
}

#endif
