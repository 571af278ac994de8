#include "encoder.h"
#include "block.h"
#include "chunks.h"
#include "deflate.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <zlib.h>

static const uint8_t zlib_header[] = {0x78, 0x01}; /* deflate, with a 32 kB window */

struct nt_png_encoder {
    nt_deflater deflater;
    nt_bytes memory; /* grows to suit the largest image so far */
};

nt_png_encoder *nt_png_encoder_create(nt_isa isa)
{
    nt_png_encoder *encoder = calloc(1, sizeof *encoder);
    if (encoder && !nt_deflater_init(&encoder->deflater, isa)) {
        nt_png_encoder_destroy(encoder);
        return NULL;
    }
    return encoder;
}

void nt_png_encoder_destroy(nt_png_encoder *encoder)
{
    if (encoder) {
        nt_deflater_release(&encoder->deflater);
        free(encoder->memory.data);
        free(encoder);
    }
}

/* Leaves room around `out` for zlib's header and checksum. */
static bool lay_out(nt_png_encoder *encoder, const nt_image_shape *shape, const uint8_t *pixels,
                    nt_png_rows *rows)
{
    size_t size = (nt_image_row_size(shape) + 1) * shape->height;
    size_t needed = size + sizeof zlib_header + nt_block_bound(size) + sizeof(uint32_t);
    if (needed > encoder->memory.size) {
        uint8_t *larger = malloc(needed);
        if (!larger) {
            return false;
        }
        free(encoder->memory.data);
        encoder->memory = (nt_bytes){larger, needed};
    }
    uint8_t *filtered = encoder->memory.data;
    *rows = (nt_png_rows){shape, pixels, size, filtered, filtered + size + sizeof zlib_header};
    return true;
}

static uint32_t adler_of(const nt_png_rows *rows)
{
    return libdeflate_adler32(1, rows->filtered, rows->size);
}

static uint8_t *put_adler(uint8_t *out, uint32_t adler)
{
    uint32_t big_endian = htobe32(adler);
    return mempcpy(out, &big_endian, sizeof big_endian);
}

bool nt_png_encode(nt_png_encoder *encoder, const nt_image_shape *shape, const uint8_t *pixels,
                   nt_bytes *file, nt_error *error)
{
    nt_png_rows rows;
    if (!lay_out(encoder, shape, pixels, &rows)) {
        return nt_fail_memory(error);
    }
    uint8_t *start = memcpy(rows.out - sizeof zlib_header, zlib_header, sizeof zlib_header);
    uint8_t *end = nt_deflate(&encoder->deflater, &rows);
    end = put_adler(end, adler_of(&rows));
    return nt_chunks_write(&(nt_chunks){shape, start, (size_t)(end - start), true}, file, error);
}

bool nt_png_encode_head(const nt_image_shape *shape, nt_bytes *head, nt_error *error)
{
    return nt_chunks_write(&(nt_chunks){shape, zlib_header, sizeof zlib_header, false}, head,
                           error);
}

bool nt_png_encode_band(nt_png_encoder *encoder, const nt_image_shape *shape, const uint8_t *pixels,
                        nt_bytes *band, nt_checksum *checksum, nt_error *error)
{
    nt_png_rows rows;
    if (!lay_out(encoder, shape, pixels, &rows)) {
        return nt_fail_memory(error);
    }
    size_t size = (size_t)(nt_deflate_part(&encoder->deflater, &rows) - rows.out);
    *checksum = (nt_checksum){adler_of(&rows), rows.size};
    return nt_chunks_write(&(nt_chunks){NULL, rows.out, size, false}, band, error);
}

void nt_png_checksum_append(nt_checksum *total, const nt_checksum *band)
{
    uint32_t so_far = total->size > 0 ? total->sum : 1;
    total->sum = (uint32_t)adler32_combine(so_far, band->sum, (z_off_t)band->size);
    total->size += band->size;
}

bool nt_png_encode_tail(const nt_checksum *total, nt_bytes *tail, nt_error *error)
{
    uint8_t data[16];
    nt_bits bits = {.next = data};
    nt_block_put_end(&bits, true);
    size_t size = (size_t)(put_adler(bits.next, total->sum) - data);
    return nt_chunks_write(&(nt_chunks){NULL, data, size, true}, tail, error);
}
