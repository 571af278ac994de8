/* Deflate blocks (RFC 1951), each with a Huffman code of its own. */
#ifndef NOISETILE_FORMAT_PNG_BLOCK_H
#define NOISETILE_FORMAT_PNG_BLOCK_H

#include "kernels.h"

/* The room that the blocks of `size` bytes need, and nt_block_put_end after them. */
size_t nt_block_bound(size_t size);

/* Codes for each byte, for the end of a block, and for the one distance that a header must list. */
typedef struct {
    nt_code of[258];
} nt_literal_codes;

/* Every byte gets a code, since the sample that was counted may have missed it. */
void nt_literal_codes_build(nt_literal_codes *codes, const uint32_t sample_counts[256]);

void nt_block_put_literals(nt_bits *bits, const nt_image_kernels *kernels,
                           const nt_literal_codes *codes, const uint8_t *bytes, size_t size);

enum { NT_MAX_MATCH = 258 };

typedef struct {
    uint32_t literals; /* before it */
    uint16_t length, distance;
} nt_match;

/* The bytes past the last match are literals too. `size` is at least 1. */
void nt_block_put_matches(nt_bits *bits, const nt_image_kernels *kernels, const nt_match *matches,
                          size_t count, const uint8_t *bytes, size_t size);

/* An empty block that brings the stream to a whole byte, and may be its last. */
void nt_block_put_end(nt_bits *bits, bool last);

#endif
