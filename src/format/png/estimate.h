/* Estimates, from a sample of an image's residuals, how well they will compress. */
#ifndef NOISETILE_FORMAT_PNG_ESTIMATE_H
#define NOISETILE_FORMAT_PNG_ESTIMATE_H

#include "block.h"

enum { NT_PNG_SAMPLE_SIZE = 16 << 10 };

typedef struct {
    uint8_t sample[NT_PNG_SAMPLE_SIZE];
    size_t size;            /* of the sample */
    nt_literal_codes codes; /* the Huffman code that suits it */
    double zeros;           /* the share of its residuals that are 0 */
    double literal_bits;    /* the mean length of their codes */
} nt_png_estimate;

/* `size` is at least 1. */
void nt_png_estimate_init(nt_png_estimate *estimate, const uint8_t *residuals, size_t size);

/* The share of the sample's bits that matches within it, of up to `longest` bytes, would save. */
double nt_png_estimate_match_saving(const nt_png_estimate *estimate, size_t longest);

#endif
