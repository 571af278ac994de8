/* The unit of vector work: a square block of pixels, with one channel for each quantity. */
#ifndef NOISETILE_SIMD_BLOCK_H
#define NOISETILE_SIMD_BLOCK_H

#include "base/common.h"

enum { NT_BLOCK = 64, NT_BLOCK_CENTRE = NT_BLOCK / 2 };

/* Rows or columns from `first` up to, but not including, `end`. */
typedef struct {
    int first, end;
} nt_span;

/* A number for each pixel of a block, row by row. The spare row is the noise module's own. */
typedef struct {
    _Alignas(64) float at[(NT_BLOCK + 1) * NT_BLOCK];
} nt_channel;

/* Values, then their derivatives along u and v. */
typedef struct {
    nt_channel channels[3];
} nt_samples;

#endif
