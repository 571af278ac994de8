/* Deflate blocks (RFC 1951) that are written without a search for matches. */
#ifndef IMAGE_BLOCK_H
#define IMAGE_BLOCK_H

#include "kernels.h"

/* The room that any one block of `size` bytes needs, and nt_block_put_end after it. */
size_t nt_block_bound(size_t size);

/* A code for each byte, and for the end of a block. */
typedef struct {
    nt_code of[257];
} nt_literal_codes;

/* Every byte gets a code, since the sample that was counted may have missed it. */
void nt_literal_codes_build(nt_literal_codes *codes, const uint32_t sample_counts[256]);

void nt_block_put_literals(nt_bits *bits, const nt_image_kernels *kernels,
                           const nt_literal_codes *codes, const uint8_t *bytes, size_t size);

/* A block in which runs of one byte are matches. `size` is at least 1. */
void nt_block_put_runs(nt_bits *bits, const uint8_t *bytes, size_t size);

/* An empty block that brings the stream to a whole byte, and may be its last. */
void nt_block_put_end(nt_bits *bits, bool last);

#endif
