#include "libpng.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

static void complain(png_structp png, png_const_charp message)
{
    (void)png;
    fprintf(stderr, "libpng: %s\n", message);
    abort();
}

uint8_t *libpng_read(nt_bytes file, nt_image_shape *shape)
{
    FILE *stream = fmemopen(file.data, file.size, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, complain, complain);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_read_info(png, info);
    *shape = (nt_image_shape){png_get_image_width(png, info), png_get_image_height(png, info),
                              png_get_channels(png, info), png_get_bit_depth(png, info)};
    size_t row_size = nt_image_row_size(shape);
    uint8_t *pixels = malloc(row_size * shape->height);
    for (size_t y = 0; y < shape->height; y++) {
        png_read_row(png, pixels + y * row_size, NULL);
    }
    png_read_end(png, info);
    if (png_get_valid(png, info, ~(png_uint_32)PNG_INFO_IDAT) || fgetc(stream) != EOF) {
        complain(png, "the file holds more than its pixels");
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(stream);
    return pixels;
}

// NOLINTNEXTLINE(readability-non-const-parameter): libpng's signature
static void count_bytes(png_structp png, png_bytep data, size_t size)
{
    (void)data;
    *(size_t *)png_get_io_ptr(png) += size;
}

size_t libpng_default_size(const nt_image_shape *shape, const uint8_t *pixels)
{
    size_t size = 0;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, complain, complain);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &size, count_bytes, NULL);
    png_set_IHDR(png, info, shape->width, shape->height, (int)shape->depth,
                 (shape->channels > 2 ? PNG_COLOR_MASK_COLOR : 0) |
                     (shape->channels % 2 ? 0 : PNG_COLOR_MASK_ALPHA),
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info(png, info);
    for (size_t y = 0; y < shape->height; y++) {
        png_write_row(png, pixels + y * nt_image_row_size(shape));
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return size;
}
