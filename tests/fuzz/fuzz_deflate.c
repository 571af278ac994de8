/* Whatever the deflate writer is given, zlib must read back. Buffers are exactly as large as the
 * writer asks, so that the sanitizer sees any overrun. */
#include "fuzz.h"

#include "format/png/block.h"
#include "format/png/deflate.h"

#include <stdlib.h>
#include <zlib.h>

static void assert_inflates(const nt_png_rows *rows, const uint8_t *end, const uint8_t *expected)
{
    uint8_t *inflated = malloc(rows->size);
    z_stream stream = {.next_in = rows->out,
                       .avail_in = end - rows->out,
                       .next_out = inflated,
                       .avail_out = rows->size};
    inflateInit2(&stream, -MAX_WBITS);
    int status = inflate(&stream, Z_FINISH);
    assert(status == Z_STREAM_END && stream.avail_in == 0 && stream.avail_out == 0);
    assert(memcmp(inflated, expected, rows->size) == 0);
    inflateEnd(&stream);
    free(inflated);
}

static void assert_ends_and_inflates(const nt_png_rows *rows, nt_bits bits, const uint8_t *expected)
{
    nt_block_put_end(&bits, true);
    assert_inflates(rows, bits.next, expected);
}

/* Each block by itself, on bytes that no cost chose it for. The literals' code comes from counts
 * of any magnitude, which have nothing to do with the bytes' own. */
static void try_blocks(nt_deflater *deflater, const nt_png_rows *rows, const uint8_t *bytes)
{
    uint32_t counts[256];
    for (size_t i = 0; i < 256; i++) {
        counts[i] = (1U << bytes[i % rows->size] % 21) / 2;
    }
    nt_literal_codes codes;
    nt_literal_codes_build(&codes, counts);
    nt_bits bits = {.next = rows->out};
    nt_block_put_literals(&bits, deflater->kernels, &codes, bytes, rows->size);
    assert_ends_and_inflates(rows, bits, bytes);

    bits = (nt_bits){.next = rows->out};
    nt_matcher_put(&deflater->matcher, &bits, deflater->kernels, &codes, bytes, rows->size);
    assert_ends_and_inflates(rows, bits, bytes);
}

/* Four bytes choose the shape. The rest are the pixels, each byte stretched, and all repeated. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 5) {
        return 0;
    }
    static nt_deflater deflaters[NT_ISA_COUNT];
    nt_isa isa = (data[2] >> 3) % (nt_isa_best() + 1);
    nt_deflater *deflater = &deflaters[isa];
    if (!deflater->kernels) {
        nt_deflater_init(deflater, isa);
    }
    nt_image_shape shape = {data[0] % 128 + 1, data[1] % 64 + 1, data[2] % 4 + 1,
                            data[2] & 4 ? 16 : 8};
    size_t filtered_size = (nt_image_row_size(&shape) + 1) * shape.height;
    size_t stretch = 1 + data[3] * data[3] / 64;
    uint8_t *bytes = malloc(filtered_size);
    for (size_t i = 0; i < filtered_size; i++) {
        bytes[i] = data[4 + i / stretch % (size - 4)];
    }
    nt_png_rows rows = {&shape, bytes, filtered_size, malloc(filtered_size),
                        malloc(nt_block_bound(filtered_size))};
    assert_inflates(&rows, nt_deflate(deflater, &rows), rows.filtered);
    assert_ends_and_inflates(&rows, (nt_bits){.next = nt_deflate_part(deflater, &rows)},
                             rows.filtered);
    try_blocks(deflater, &rows, bytes);
    free(rows.out);
    free(rows.filtered);
    free(bytes);
    return 0;
}
