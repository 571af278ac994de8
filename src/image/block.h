/* Deflate blocks (RFC 1951) that are written without a search for matches. */
#ifndef IMAGE_BLOCK_H
#define IMAGE_BLOCK_H

#include "kernels.h"

/* The room that any one block of `size` bytes needs, and nt_block_put_end after it. */
size_t nt_block_bound(size_t size);

/* A block of literals alone, in a code made from a sample of the bytes. */
void nt_block_put_literals(nt_bits *bits, const nt_image_kernels *kernels, const uint8_t *bytes,
                           size_t size, const uint32_t sample[256]);

/* A block in which runs of one byte are matches. `size` is at least 1. */
void nt_block_put_runs(nt_bits *bits, const uint8_t *bytes, size_t size);

/* An empty block that brings the stream to a whole byte, and may be its last. */
void nt_block_put_end(nt_bits *bits, bool last);

#endif
