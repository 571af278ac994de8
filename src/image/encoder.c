#include "block.h"
#include "chunks.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <zlib.h>

enum { SEARCH_LEVEL = 6 };

static const uint8_t zlib_header[] = {0x78, 0x01}; /* deflate, with a 32 kB window */

struct nt_png_encoder {
    const nt_image_kernels *kernels;
    struct libdeflate_compressor *searcher;
    size_t capacity;     /* of `filtered` */
    uint8_t *filtered;   /* each row's filter number and residuals */
    uint8_t *compressed; /* in the same allocation */
};

nt_png_encoder *nt_png_encoder_create(nt_isa isa)
{
    static const nt_image_kernels *const kernels[] = {NT_LIST_PER_ISA(nt_image_kernels)};
    nt_png_encoder *encoder = calloc(1, sizeof *encoder);
    if (!encoder) {
        return NULL;
    }
    encoder->kernels = kernels[isa];
    encoder->searcher = libdeflate_alloc_compressor(SEARCH_LEVEL);
    if (!encoder->searcher) {
        free(encoder);
        return NULL;
    }
    return encoder;
}

void nt_png_encoder_destroy(nt_png_encoder *encoder)
{
    if (encoder) {
        libdeflate_free_compressor(encoder->searcher);
        free(encoder->filtered);
        free(encoder);
    }
}

static size_t filtered_size(const nt_image_shape *shape)
{
    return (nt_image_row_size(shape) + 1) * shape->height;
}

static bool reserve(nt_png_encoder *encoder, size_t size, nt_error *error)
{
    if (size <= encoder->capacity) {
        return true;
    }
    uint8_t *memory = malloc(size + nt_block_bound(size));
    if (!memory) {
        return nt_fail_memory(error);
    }
    free(encoder->filtered);
    encoder->filtered = memory;
    encoder->compressed = memory + size;
    encoder->capacity = size;
    return true;
}

/* Returns the end of the deflate stream that it writes at `out`. */
static uint8_t *compress_rows(nt_png_encoder *encoder, const nt_image_shape *shape,
                              const uint8_t *pixels, bool last, uint8_t *out)
{
    size_t row_size = nt_image_row_size(shape);
    size_t size = filtered_size(shape);
    uint32_t sample[256] = {0};
    uint32_t sampled = 0;
    for (size_t y = 0; y < shape->height; y++) {
        const uint8_t *row = pixels + y * row_size;
        uint8_t *line = encoder->filtered + y * (row_size + 1);
        line[0] = y == 0 ? NT_FILTER_SUB : NT_FILTER_PAETH;
        encoder->kernels->filter_row(line[0], row, y == 0 ? row : row - row_size, row_size,
                                     shape->channels * shape->depth / 8, line + 1);
        for (size_t i = 0; y % 8 == 4 && i <= row_size; i++) {
            sample[line[i]]++;
            sampled++;
        }
    }
    if (last && sample[0] >= sampled / 2) {
        return out + libdeflate_deflate_compress(encoder->searcher, encoder->filtered, size, out,
                                                 nt_block_bound(size) - 16);
    }
    nt_bits bits = {.next = out};
    nt_block_put_literals(&bits, encoder->kernels, encoder->filtered, size, sample);
    nt_block_put_end(&bits, last);
    return bits.next;
}

static uint8_t *put_adler(uint8_t *out, uint32_t adler)
{
    uint32_t big_endian = htobe32(adler);
    return mempcpy(out, &big_endian, sizeof big_endian);
}

bool nt_png_encode(nt_png_encoder *encoder, const nt_image_shape *shape, const uint8_t *pixels,
                   nt_bytes *file, nt_error *error)
{
    size_t size = filtered_size(shape);
    if (!reserve(encoder, size, error)) {
        return false;
    }
    uint8_t *end = mempcpy(encoder->compressed, zlib_header, sizeof zlib_header);
    end = compress_rows(encoder, shape, pixels, true, end);
    end = put_adler(end, libdeflate_adler32(1, encoder->filtered, size));
    nt_chunks chunks = {shape, encoder->compressed, (size_t)(end - encoder->compressed), true};
    return nt_chunks_write(&chunks, file, error);
}

bool nt_png_encode_head(const nt_image_shape *shape, nt_bytes *head, nt_error *error)
{
    return nt_chunks_write(&(nt_chunks){shape, zlib_header, sizeof zlib_header, false}, head,
                           error);
}

bool nt_png_encode_band(nt_png_encoder *encoder, const nt_image_shape *shape, const uint8_t *pixels,
                        nt_bytes *band, nt_png_checksum *checksum, nt_error *error)
{
    size_t size = filtered_size(shape);
    if (!reserve(encoder, size, error)) {
        return false;
    }
    uint8_t *end = compress_rows(encoder, shape, pixels, false, encoder->compressed);
    *checksum = (nt_png_checksum){libdeflate_adler32(1, encoder->filtered, size), size};
    nt_chunks chunks = {NULL, encoder->compressed, (size_t)(end - encoder->compressed), false};
    return nt_chunks_write(&chunks, band, error);
}

void nt_png_checksum_append(nt_png_checksum *total, const nt_png_checksum *band)
{
    uint32_t so_far = total->size > 0 ? total->adler : 1;
    total->adler = (uint32_t)adler32_combine(so_far, band->adler, (z_off_t)band->size);
    total->size += band->size;
}

bool nt_png_encode_tail(const nt_png_checksum *total, nt_bytes *tail, nt_error *error)
{
    uint8_t data[16];
    nt_bits bits = {.next = data};
    nt_block_put_end(&bits, true);
    size_t size = (size_t)(put_adler(bits.next, total->adler) - data);
    return nt_chunks_write(&(nt_chunks){NULL, data, size, true}, tail, error);
}
