#include "format/png/encoder.h"
#include "support/libpng.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A pattern gives the sample of one channel of one pixel; it is cut to the image's depth. */
typedef uint64_t pattern(size_t x, size_t y, uint64_t *seed);

// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter): one signature for all
static uint64_t flat(size_t x, size_t y, uint64_t *seed)
{
    return 0x8421;
}

static uint64_t white_noise(size_t x, size_t y, uint64_t *seed)
{
    return random_bits(seed);
}

static uint64_t hills(size_t x, size_t y, uint64_t *seed)
{
    return (uint64_t)(30000 + 9000 * sin((double)x / 31) * cos((double)y / 23)) +
           random_bits(seed) % 24;
}

static uint64_t gentle_slope(size_t x, size_t y, uint64_t *seed)
{
    return (x + 2 * y + random_bits(seed) % 4) / 3;
}

static uint64_t blocks(size_t x, size_t y, uint64_t *seed)
{
    return (x / 13 + 1) * (y / 9 + 1) * 2654435761U >> 8;
}

static uint64_t specks(size_t x, size_t y, uint64_t *seed)
{
    return random_bits(seed) % 200 == 0 ? random_bits(seed) : 77;
}

static uint64_t coast(size_t x, size_t y, uint64_t *seed)
{
    return x + y < 150 ? 0 : hills(x, y, seed);
}

/* Each value is half as common as the last, so that Huffman's own codes would pass the limit. */
static uint64_t halving_counts(size_t x, size_t y, uint64_t *seed)
{
    return (uint64_t)__builtin_ctzll(random_bits(seed)) * 0x0b0b;
}

/* Calm in most rows, so that a sample says nothing of the others. */
static uint64_t rare_noisy_rows(size_t x, size_t y, uint64_t *seed)
{
    return random_bits(seed) & (y % 16 == 1 ? 0xffff : 0x0303);
}
// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)

static pattern *const patterns[] = {flat,   white_noise, hills,          gentle_slope,   blocks,
                                    specks, coast,       halving_counts, rare_noisy_rows};

static uint8_t *paint(pattern *sample_at, const nt_image_shape *shape)
{
    uint64_t seed = shape->width;
    uint8_t *pixels = malloc(nt_image_row_size(shape) * shape->height);
    uint8_t *next = pixels;
    for (size_t i = 0; i < shape->width * shape->height * shape->channels; i++) {
        size_t pixel = i / shape->channels;
        uint64_t sample = sample_at(pixel % shape->width, pixel / shape->width, &seed);
        if (shape->depth == 16) {
            *next++ = (uint8_t)(sample >> 8);
        }
        *next++ = (uint8_t)sample;
    }
    return pixels;
}

static void assert_reads_back(nt_bytes file, const nt_image_shape *shape, const uint8_t *pixels)
{
    nt_image_shape read_shape;
    uint8_t *read = libpng_read(file, &read_shape);
    ck_assert_mem_eq(&read_shape, shape, sizeof *shape);
    ck_assert_msg(memcmp(read, pixels, nt_image_row_size(shape) * shape->height) == 0,
                  "%zu x %zu pixels of %zu x %zu bits differ", shape->width, shape->height,
                  shape->channels, shape->depth);
    free(read);
}

/* Encoders last the whole test, as they do in the server, so stale state would show. */
static nt_png_encoder *encoders[NT_ISA_COUNT];

static void create_encoders(void)
{
    for (nt_isa isa = 0; isa <= nt_isa_best(); isa++) {
        encoders[isa] = nt_png_encoder_create(isa);
    }
}

static void destroy_encoders(void)
{
    for (nt_isa isa = 0; isa <= nt_isa_best(); isa++) {
        nt_png_encoder_destroy(encoders[isa]);
    }
}

static void assert_every_isa_encodes(pattern *sample_at, const nt_image_shape *shape)
{
    uint8_t *pixels = paint(sample_at, shape);
    nt_error error;
    nt_bytes first;
    ck_assert(nt_png_encode(encoders[NT_ISA_BASELINE], shape, pixels, &first, &error));
    assert_reads_back(first, shape, pixels);
    for (nt_isa isa = NT_ISA_BASELINE + 1; isa <= nt_isa_best(); isa++) {
        nt_bytes file;
        ck_assert(nt_png_encode(encoders[isa], shape, pixels, &file, &error));
        ck_assert(file.size == first.size && memcmp(file.data, first.data, file.size) == 0);
        free(file.data);
    }
    free(first.data);
    free(pixels);
}

START_TEST(every_instruction_set_writes_one_file_that_libpng_reads_back)
{
    static const size_t sizes[][2] = {{1, 1},   {256, 256}, {1, 300},  {300, 1}, {2, 2},
                                      {17, 40}, {33, 33},   {65, 129}, {3001, 7}};
    for (size_t i = 0; i < NT_COUNT(sizes); i++) {
        for (size_t channels = 1; channels <= 4; channels++) {
            for (size_t depth = 8; depth <= 16; depth += 8) {
                assert_every_isa_encodes(
                    patterns[_i], &(nt_image_shape){sizes[i][0], sizes[i][1], channels, depth});
            }
        }
    }
}
END_TEST

static void append(nt_bytes *file, nt_bytes part)
{
    file->data = realloc(file->data, file->size + part.size);
    memcpy(file->data + file->size, part.data, part.size);
    file->size += part.size;
    free(part.data);
}

START_TEST(bands_of_any_height_join_into_one_file)
{
    nt_image_shape shape = {301, 200, 1 + _i % 4, 16};
    uint8_t *pixels = paint(patterns[_i], &shape);
    nt_error error;
    nt_bytes file, part;
    nt_checksum total = {0};
    ck_assert(nt_png_encode_head(&shape, &file, &error));
    nt_image_shape band = shape;
    band.height = 1;
    for (size_t y = 0; y < shape.height; y += band.height) {
        band.height = y == 0 ? 1 : 2 * y < shape.height ? y : shape.height - y;
        nt_checksum checksum;
        ck_assert(nt_png_encode_band(encoders[nt_isa_best()], &band,
                                     pixels + y * nt_image_row_size(&shape), &part, &checksum,
                                     &error));
        nt_png_checksum_append(&total, &checksum);
        append(&file, part);
    }
    ck_assert(nt_png_encode_tail(&total, &part, &error));
    append(&file, part);
    assert_reads_back(file, &shape, pixels);
    free(file.data);
    free(pixels);
}
END_TEST

START_TEST(an_image_of_many_blocks_reads_back)
{
    assert_every_isa_encodes(gentle_slope, &(nt_image_shape){700, 700, 1, 16});
    assert_every_isa_encodes(specks, &(nt_image_shape){900, 900, 4, 16});
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, create_encoders, destroy_encoders);
    tcase_add_loop_test(tests, every_instruction_set_writes_one_file_that_libpng_reads_back, 0,
                        NT_COUNT(patterns));
    tcase_add_test(tests, an_image_of_many_blocks_reads_back);
    tcase_add_loop_test(tests, bands_of_any_height_join_into_one_file, 0, NT_COUNT(patterns));
}
