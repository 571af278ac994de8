#include "chunks.h"
#include "guard.h"

#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

/* The signature, IHDR, IEND, and the frames of PLTE and of one IDAT. */
enum { MAX_FRAMING = 8 + 25 + 12 + 12 + 12 };

// NOLINTNEXTLINE(readability-non-const-parameter): libpng's signature
static void append(png_structp png, png_bytep data, size_t size)
{
    nt_bytes *out = png_get_io_ptr(png);
    memcpy(out->data + out->size, data, size);
    out->size += size;
}

static void fail(png_structp png, png_const_charp message)
{
    nt_fail(png_get_error_ptr(png), errno == ENOMEM ? NT_FAULT_MEMORY : NT_FAULT_SYSTEM,
            "cannot write a PNG: %s", message);
    png_longjmp(png, 1);
}

/* Or else libpng prints it. */
static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

/* No colour chunk is written: colour management would change the elevations. */
static void write_header(png_structp png, png_infop info, const nt_image_shape *shape)
{
    static const int colour_types[] = {[1] = PNG_COLOR_TYPE_GRAY,
                                       PNG_COLOR_TYPE_GRAY_ALPHA,
                                       PNG_COLOR_TYPE_RGB,
                                       PNG_COLOR_TYPE_RGB_ALPHA};
    const nt_colour_table *palette = shape->palette;
    png_set_IHDR(png, info, (png_uint_32)shape->width, (png_uint_32)shape->height,
                 (int)shape->depth,
                 palette ? PNG_COLOR_TYPE_PALETTE : colour_types[shape->channels],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (palette) {
        png_set_PLTE(png, info, (png_const_colorp)palette->colours, (int)palette->count);
    }
    png_write_info(png, info);
}

/* png_write_chunk would do, but its CRC takes a fifth of the whole encoding; libdeflate's is
 * several times faster. */
static void write_data(const nt_chunks *chunks, nt_bytes *out)
{
    uint8_t *length = out->data + out->size;
    uint8_t *type = length + 4;
    uint8_t *crc = mempcpy(mempcpy(type, "IDAT", 4), chunks->data, chunks->size);
    png_save_uint_32(length, (png_uint_32)chunks->size);
    png_save_uint_32(crc, libdeflate_crc32(0, type, (size_t)(crc - type)));
    out->size = (size_t)(crc + 4 - out->data);
}

static bool write_chunks(png_structp png, png_infop info, void *context)
{
    const nt_chunks *chunks = context;
    if (chunks->shape) {
        write_header(png, info, chunks->shape);
    }
    write_data(chunks, png_get_io_ptr(png));
    if (chunks->last) {
        /* png_write_end refuses a file whose pixels it did not compress itself. */
        png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    }
    return true;
}

bool nt_chunks_write(const nt_chunks *chunks, nt_bytes *out, nt_error *error)
{
    const nt_colour_table *palette = chunks->shape ? chunks->shape->palette : NULL;
    const size_t palette_size = palette ? palette->count * sizeof *palette->colours : 0;
    *out = (nt_bytes){malloc(chunks->size + palette_size + MAX_FRAMING), 0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, append, NULL);
    bool written = out->data && info ? nt_png_guard(write_chunks, png, info, (void *)chunks)
                                     : nt_fail_memory(error);
    png_destroy_write_struct(&png, &info);
    if (!written) {
        free(out->data);
        *out = (nt_bytes){0};
    }
    return written;
}
