/* Images with a palette, turned into colours by libpng and by libtiff. */
#include "format/format.h"
#include "support/support.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <tiffio.h>
#include <unistd.h>

enum { WIDTH = 300, HEIGHT = 5, PIXELS = WIDTH * HEIGHT };

static void read_png(nt_bytes file, uint8_t rgba[PIXELS][4])
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&image, file.data, file.size));
    ck_assert_uint_eq(image.format, PNG_FORMAT_RGB_COLORMAP);
    image.format = PNG_FORMAT_RGBA;
    ck_assert(png_image_finish_read(&image, NULL, rgba, 0, NULL));
}

static void read_tiff(nt_bytes file, uint8_t rgba[PIXELS][4])
{
    FILE *copy = tmpfile();
    ck_assert_uint_eq(pwrite(fileno(copy), file.data, file.size, 0), file.size);
    TIFF *tiff = TIFFFdOpen(dup(fileno(copy)), "copy", "r");
    ck_assert(
        TIFFReadRGBAImageOriented(tiff, WIDTH, HEIGHT, (uint32_t *)rgba, ORIENTATION_TOPLEFT, 1));
    TIFFClose(tiff);
    fclose(copy);
}

static void assert_shows_palette(const nt_format *format,
                                 void (*read)(nt_bytes, uint8_t[PIXELS][4]), size_t count)
{
    uint64_t seed = count;
    nt_colour_table palette = {count};
    for (size_t i = 0; i < 3 * count; i++) {
        palette.colours[i / 3][i % 3] = (uint8_t)random_bits(&seed);
    }
    uint8_t numbers[PIXELS];
    for (size_t i = 0; i < PIXELS; i++) {
        numbers[i] = random_bits(&seed) % count;
    }
    nt_encoder encoder = {nt_isa_best()};
    const nt_image_meaning meaning = {.place = {NT_CRS_PLANE, .pitch = {1, 1}}};
    nt_bytes file;
    nt_error error;
    ck_assert(format->encode(&encoder, &(nt_image_shape){WIDTH, HEIGHT, 1, 8, &palette}, &meaning,
                             &(nt_bytes){numbers, PIXELS}, &file, &error));
    _Alignas(uint32_t) uint8_t rgba[PIXELS][4];
    read(file, rgba);
    for (size_t i = 0; i < PIXELS; i++) {
        ck_assert_mem_eq(rgba[i], palette.colours[numbers[i]], 3);
    }
    free(file.data);
    nt_encoder_release(&encoder);
}

static const size_t counts[] = {1, 7, NT_COLOUR_TABLE_SIZE};

START_TEST(each_pixel_shows_the_colour_of_its_number)
{
    assert_shows_palette(&nt_png_format, read_png, counts[_i]);
    assert_shows_palette(&nt_tiff_format, read_tiff, counts[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_pixel_shows_the_colour_of_its_number, 0, NT_COUNT(counts));
}
