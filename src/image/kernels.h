/* The encoder's inner loops, compiled once for each instruction set. */
#ifndef IMAGE_KERNELS_H
#define IMAGE_KERNELS_H

#include "bits.h"

/* By their numbers in PNG. */
typedef enum {
    NT_FILTER_NONE,
    NT_FILTER_SUB,
    NT_FILTER_UP,
    NT_FILTER_AVERAGE,
    NT_FILTER_PAETH,
} nt_filter;

typedef struct {
    /* Writes the `size` residuals of a row. `above` is the row before; None and Sub ignore it. */
    void (*filter_row)(nt_filter filter, const uint8_t *row, const uint8_t *above, size_t size,
                       size_t pixel_size, uint8_t *residuals);

    void (*put_literals)(nt_bits *bits, const nt_code codes[256], const uint8_t *bytes,
                         size_t size);
} nt_image_kernels;

NT_DECLARE_PER_ISA(nt_image_kernels, nt_image_kernels);

#endif
