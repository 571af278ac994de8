/* The encoder's inner loops, compiled once for each instruction set. */
#ifndef NOISETILE_FORMAT_PNG_KERNELS_H
#define NOISETILE_FORMAT_PNG_KERNELS_H

#include "bits.h"
#include "simd/isa.h"

typedef struct {
    /* Writes the `size` residuals of a row under PNG's Paeth filter. */
    void (*filter_row)(const uint8_t *row, const uint8_t *above, size_t size, size_t pixel_size,
                       uint8_t *residuals);

    void (*put_literals)(nt_bits *bits, const nt_code codes[256], const uint8_t *bytes,
                         size_t size);
} nt_image_kernels;

NT_DECLARE_PER_ISA(nt_image_kernels, nt_image_kernels);

#endif
