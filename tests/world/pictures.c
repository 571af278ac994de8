#include "pictures.h"

#include "support/support.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void describe(png_structp png, png_infop info, const png_style *style)
{
    png_set_IHDR(png, info, style->width, style->height, style->depth, style->colour_type,
                 style->interlaced, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (style->palette != NULL) {
        png_set_PLTE(png, info, (png_const_colorp)style->palette, 1 << style->depth);
    }
    if (style->opacities != NULL) {
        png_set_tRNS(png, info, style->opacities, 1 << style->depth, NULL);
    }
    if (style->key != NULL) {
        png_color_16 key = {0, style->key[0], style->key[1], style->key[2], style->key[0]};
        png_set_tRNS(png, info, NULL, 0, &key);
    }
    png_write_info_before_PLTE(png, info);
    if (style->tagged) {
        png_write_chunk(png, (png_const_bytep) "gAMA", (png_byte[]){0, 1, 0x86, 0xa0}, 4);
        png_write_chunk(png, (png_const_bytep) "sRGB", (png_byte[]){0}, 1);
        png_write_chunk(png, (png_const_bytep) "iCCP", (png_const_bytep) "bad\0\0bad", 8);
    }
    png_write_info(png, info);
}

nt_bytes png_of(const png_style *style, const uint16_t *samples)
{
    nt_bytes file;
    FILE *out = open_memstream((char **)&file.data, &file.size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, out);
    describe(png, info, style);
    const size_t count = (size_t)style->width * png_get_channels(png, info);
    uint8_t *row = malloc(2 * count);
    png_set_packing(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
        for (size_t y = 0; y < (size_t)style->height; y++) {
            for (size_t i = 0; i < count; i++) {
                if (style->depth == 16) {
                    png_save_uint_16(row + 2 * i, samples[y * count + i]);
                } else {
                    row[i] = (uint8_t)samples[y * count + i];
                }
            }
            png_write_row(png, row);
        }
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(out);
    free(row);
    return file;
}

static bool copy_file(void *context, const char *name, nt_bytes *file, nt_error *error)
{
    (void)name;
    (void)error;
    const nt_bytes *own = context;
    *file = (nt_bytes){memcpy(malloc(own->size), own->data, own->size), own->size};
    return true;
}

nt_picture_source source_of_one(const nt_bytes *file)
{
    return (nt_picture_source){copy_file, (void *)file};
}

const uint16_t *sketch_samples(void)
{
    static uint16_t samples[SKETCH_WIDTH * SKETCH_HEIGHT];
    uint64_t state = 12;
    for (size_t i = 0; i < NT_COUNT(samples); i++) {
        samples[i] = (uint16_t)random_bits(&state);
    }
    return samples;
}

const nt_bytes *sketch_file(void)
{
    static nt_bytes file;
    if (file.data == NULL) {
        file = png_of(&(png_style){SKETCH_WIDTH, SKETCH_HEIGHT, PNG_COLOR_TYPE_GRAY, 16},
                      sketch_samples());
    }
    return &file;
}

static double b_spline(double x)
{
    return (pow(fmax(2 - fabs(x), 0), 3) - 4 * pow(fmax(1 - fabs(x), 0), 3)) / 6;
}

double reference_sketch(double x, double y, bool wraps)
{
    const uint16_t *samples = sketch_samples();
    x = x * SKETCH_WIDTH - 0.5;
    y = y * SKETCH_HEIGHT - 0.5;
    double sum = 0;
    for (int tap = 0; tap < 16; tap++) {
        const double column = floor(x) - 1 + tap % 4;
        const double row = floor(y) - 1 + (tap >> 2);
        const double i = wraps ? column - SKETCH_WIDTH * floor(column / SKETCH_WIDTH)
                               : fmin(fmax(column, 0), SKETCH_WIDTH - 1);
        const double k = fmin(fmax(row, 0), SKETCH_HEIGHT - 1);
        sum += b_spline(x - column) * b_spline(y - row) * samples[(int)(k * SKETCH_WIDTH + i)];
    }
    return sum / UINT16_MAX;
}
