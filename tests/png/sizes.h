/* The encoder's file sizes, against those of libpng's defaults. */
#ifndef TESTS_SIZES_H
#define TESTS_SIZES_H

#include "render/render.h"

typedef struct {
    double ours, libpng; /* bytes */
    bool noisy;          /* libpng leaves a quarter of the raw size, or more */
} size_comparison;

size_comparison compare_sizes(nt_renderer *renderer, const nt_spec *spec);

/* At most 3% over if it is noisy, and else 25% or 1 kB over. */
bool is_small_enough(size_comparison sizes);

#endif
