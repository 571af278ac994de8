/* PNG's filters, which turn pixels into residuals from a prediction. */
#ifndef NOISETILE_FORMAT_PNG_FILTER_H
#define NOISETILE_FORMAT_PNG_FILTER_H

#include "format/image_shape.h"
#include "kernels.h"

/* By their numbers in PNG. */
typedef enum { NT_FILTER_SUB = 1, NT_FILTER_UP = 2, NT_FILTER_PAETH = 4 } nt_filter;

/* An image, and room to work on it. */
typedef struct {
    const nt_image_shape *shape;
    const uint8_t *pixels;
    size_t size;       /* of `filtered` */
    uint8_t *filtered; /* each row's filter number and residuals */
    uint8_t *out;      /* nt_block_bound(size) bytes */
} nt_png_rows;

/* Fills `filtered`, and spoils `out`. The first row gets Sub, which frees a band from the one
 * above it; the others get Up or Paeth. */
void nt_png_filter(const nt_png_rows *rows, const nt_image_kernels *kernels, nt_filter filter);

#endif
