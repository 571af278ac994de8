/* Chooses among three ways to compress. From the quickest to the slowest:
 *
 *   literals     Huffman codes alone, for noise, in which there are no matches to find
 *   the matcher  a quick search for long matches, for gentle or flat ground
 *   libdeflate   a thorough search, at about thirty times the cost of literals
 *
 * It takes the quickest that meets two aims, as ratios to the size that libpng's defaults give: one
 * for the total of each layer's tiles, and one for any tile that is more than 1 kB over.
 * `make bench-sizes` checks them. */
#include "deflate.h"

#include "estimate.h"

#include <libdeflate.h>

enum {
    THOROUGH_LEVEL = 6, /* libdeflate's default */
    DEEP_LEVEL = 7,     /* it tries about as many candidates for each match as zlib's default */
    SHORT_MATCH = 12,
    SMALL_SIZE = 2048,
    LARGE_SIZE = 4 << 20,
};

static const double total_aim = 1.05, tile_aim = 1.6;
static const double short_aim = 1.12; /* for the tiles with short matches, which meets the first */

bool nt_deflater_init(nt_deflater *deflater, nt_isa isa)
{
    static const nt_image_kernels *const kernels[] = {NT_LIST_PER_ISA(nt_image_kernels)};
    deflater->kernels = kernels[isa];
    deflater->thorough = libdeflate_alloc_compressor(THOROUGH_LEVEL);
    deflater->deep = libdeflate_alloc_compressor(DEEP_LEVEL);
    return deflater->thorough && deflater->deep;
}

void nt_deflater_release(nt_deflater *deflater)
{
    libdeflate_free_compressor(deflater->thorough);
    libdeflate_free_compressor(deflater->deep);
}

/* No code is shorter than 1 bit, so as the mean nears that, only matches can shrink the file.
 * Otherwise the sample tells, though it holds only about half of what matches would save. */
static bool needs_matches(const nt_png_estimate *estimate, double aim, size_t longest)
{
    return estimate->literal_bits < 2 ||
           2 * nt_png_estimate_match_saving(estimate, longest) > 1 - 1 / aim;
}

/* Matches among residuals that are seldom zero may be colours that recur, a pixel or two at a time.
 * The matcher can't see matches so short, but does see a lake or a snowfield. */
static bool matches_are_short(const nt_png_estimate *estimate)
{
    return estimate->zeros < 0.5 && needs_matches(estimate, short_aim, SHORT_MATCH);
}

/* What shrinks sixteenfold is nearly all matches, so its size depends on finding the longest, and
 * the matcher tries only two candidates. A file that is small already has too little to gain. */
static bool needs_longest_matches(size_t size, size_t compressed_size)
{
    return compressed_size < size / 16 && compressed_size > SMALL_SIZE;
}

static uint8_t *put_blocks(nt_deflater *deflater, const nt_png_rows *rows,
                           const nt_literal_codes *codes, bool with_matches, bool last)
{
    nt_bits bits = {.next = rows->out};
    if (with_matches) {
        nt_matcher_put(&deflater->matcher, &bits, deflater->kernels, codes, rows->filtered,
                       rows->size);
    } else {
        nt_block_put_literals(&bits, deflater->kernels, codes, rows->filtered, rows->size);
    }
    nt_block_put_end(&bits, last);
    return bits.next;
}

static uint8_t *put_with(struct libdeflate_compressor *compressor, const nt_png_rows *rows)
{
    return rows->out + libdeflate_deflate_compress(compressor, rows->filtered, rows->size,
                                                   rows->out, nt_block_bound(rows->size));
}

uint8_t *nt_deflate(nt_deflater *deflater, const nt_png_rows *rows)
{
    nt_png_filter(rows, deflater->kernels);
    if (rows->size < SMALL_SIZE) { /* a table of 256 codes would be much of the file */
        return put_with(deflater->thorough, rows);
    }
    nt_png_estimate estimate;
    nt_png_estimate_init(&estimate, rows->filtered, rows->size);
    if (rows->size > LARGE_SIZE) { /* a search holds a worker for long, so the looser aim will do */
        return put_blocks(deflater, rows, &estimate.codes,
                          needs_matches(&estimate, tile_aim, SIZE_MAX), true);
    }
    if (!needs_matches(&estimate, total_aim, SIZE_MAX)) {
        return put_blocks(deflater, rows, &estimate.codes, false, true);
    }
    if (matches_are_short(&estimate)) {
        return put_with(deflater->thorough, rows);
    }
    uint8_t *end = put_blocks(deflater, rows, &estimate.codes, true, true);
    size_t compressed_size = (size_t)(end - rows->out);
    return needs_longest_matches(rows->size, compressed_size) ? put_with(deflater->deep, rows)
                                                              : end;
}

/* libdeflate can't write a part of a stream. */
uint8_t *nt_deflate_part(nt_deflater *deflater, const nt_png_rows *rows)
{
    nt_png_filter(rows, deflater->kernels);
    nt_png_estimate estimate;
    nt_png_estimate_init(&estimate, rows->filtered, rows->size);
    return put_blocks(deflater, rows, &estimate.codes,
                      needs_matches(&estimate, total_aim, SIZE_MAX), false);
}
