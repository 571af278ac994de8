/* Filters and compresses a PNG's rows, by the quickest method that keeps them small. */
#ifndef NOISETILE_FORMAT_PNG_DEFLATE_H
#define NOISETILE_FORMAT_PNG_DEFLATE_H

#include "filter.h"
#include "matcher.h"
#include "simd/isa.h"

typedef struct {
    const nt_image_kernels *kernels;
    struct libdeflate_compressor *thorough, *deep;
    nt_matcher matcher;
} nt_deflater;

bool nt_deflater_init(nt_deflater *deflater, nt_isa isa); /* false without memory */
void nt_deflater_release(nt_deflater *deflater);          /* even after a failed init */

/* Both fill `filtered`, and return the end of what they wrote to `out`. The first writes a whole
 * deflate stream, and the second whole bytes of a longer one. */
uint8_t *nt_deflate(nt_deflater *deflater, const nt_png_rows *rows);
uint8_t *nt_deflate_part(nt_deflater *deflater, const nt_png_rows *rows);

#endif
