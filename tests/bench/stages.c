/* Times the stages of a tile on one core, beside stb_perlin and libpng's defaults, for bench.mjs.
 * It prints a line for each: instruction set, stage, and the median microseconds of CPU.
 * `stages ISA STAGE...` times only those, and briefly. */
#include "format/png/encoder.h"
#include "peak.h"
#include "render/painter.h"
#include "render/places.h"
#include "render/render.h"
#include "support/libpng.h"
#include "support/query.h"
#include "support/support.h"

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

#include <malloc.h>
#include <noisetile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define BENCH_TILE "frequency=2&octaves=6"

enum { BATCH = 4096, SIZE = 256, OCTAVES = 6 };
enum { ROUNDS = 15, BRIEF_ROUNDS = 3, ROUND_MICROSECONDS = 8000 };

typedef struct {
    nt_isa isa;
    nt_renderer *renderer;
    nt_png_encoder *encoder;
    nt_limits limits;
    nt_spec spec;
    nt_image_shape shape;
    nt_piece block;
} subject;

static uint8_t pixels[SIZE * SIZE * 3];
static uint8_t copied[SIZE * SIZE * 3];
static double places[BATCH][2]; /* at random over the map, in metres */
static double elevations[BATCH];
static noisetile_terrain *bench_terrain;
static volatile float sink;
static nt_error error;

static void require(bool succeeded)
{
    if (!succeeded) {
        nt_log("%s", error.detail);
        exit(EXIT_FAILURE);
    }
}

static void stb_perlin(subject *on)
{
    (void)on;
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            float x = ((float)column + 0.5F) * 2 / SIZE;
            float y = ((float)row + 0.5F) * 2 / SIZE;
            sink = stb_perlin_fbm_noise3(x, y, 0, 2, 0.5F, OCTAVES);
        }
    }
}

static void libpng_defaults(subject *on)
{
    libpng_default_size(&on->shape, pixels);
}

static void copy_memory(subject *on)
{
    memcpy(copied, pixels, nt_image_row_size(&on->shape) * SIZE);
    sink = copied[(size_t)sink & 0xff];
}

/* The Perlin grid kernel's inner loop: four products and four sums for each pixel and octave. */
static void vector_peak(subject *on)
{
    static const peak_loop *const loops[] = {NT_LIST_PER_ISA(peak)};
    float total = (*loops[on->isa])((size_t)8 * OCTAVES * SIZE * SIZE);
    sink = total;
}

static void sample(subject *on, bool slopes)
{
    nt_sampler *sampler = nt_renderer_sampler(on->renderer);
    require(nt_sampler_begin(sampler, &on->spec.field, &on->spec.window, slopes, &error));
    for (size_t row = 0; row < SIZE; row += NT_BLOCK) {
        for (size_t column = 0; column < SIZE; column += NT_BLOCK) {
            nt_sample_piece(sampler, column, row, SIZE);
        }
    }
}

static void heights(subject *on)
{
    sample(on, false);
}

static void heights_and_slopes(subject *on)
{
    sample(on, true);
}

/* Sixteen tiles, evenly along the row. */
static void heights_along_row(subject *on)
{
    for (int64_t i = 0; i < 16; i++) {
        on->spec.window.x = (2 * i + 1) << (on->spec.window.z - 5);
        sample(on, false);
    }
}

/* These three take as many places as a tile has pixels. */
static void stb_perlin_at_places(subject *on)
{
    const double frequency = 2 / on->spec.width;
    for (int i = 0; i < SIZE * SIZE; i++) {
        const double *at = places[i % BATCH];
        sink = stb_perlin_fbm_noise3((float)(at[0] * frequency), (float)(at[1] * frequency), 0, 2,
                                     0.5F, OCTAVES);
    }
}

static void heights_at_places(subject *on)
{
    for (int i = 0; i < SIZE * SIZE; i += BATCH) {
        require(nt_measure_places(nt_renderer_sampler(on->renderer), &on->spec,
                                  (nt_places){BATCH, places}, (nt_place_values){elevations},
                                  &error));
    }
}

/* It always takes the best instruction set. */
static void library_at_places(subject *on)
{
    (void)on;
    for (int i = 0; i < SIZE * SIZE; i += BATCH) {
        require(noisetile_sample(bench_terrain, NULL, places[0], BATCH, elevations, NULL, NULL,
                                 NULL) == NOISETILE_OK);
    }
}

static void library_at_one_place(subject *on)
{
    (void)on;
    require(noisetile_sample(bench_terrain, NULL, places[0], 1, elevations, NULL, NULL, NULL) ==
            NOISETILE_OK);
}

static void heights_and_pixels(subject *on)
{
    require(nt_render_rows(on->renderer, &on->spec, 0, SIZE, pixels, NULL, &error));
}

/* A tile's worth of blocks, from samples that are in the cache, as they are in a render. */
static void round_to_pixels(subject *on)
{
    static const float no_slopes[NT_BLOCK];
    const size_t row_size = nt_image_row_size(&on->shape);
    for (size_t row = 0; row < SIZE; row += NT_BLOCK) {
        for (size_t at = 0; at < row_size; at += row_size / SIZE * NT_BLOCK) {
            const nt_canvas canvas = {on->block.outputs, on->block.rows,
                                      no_slopes,         pixels + row * row_size + at,
                                      row_size,          true};
            nt_painter_of(on->spec.layer, on->isa)->paint(&on->spec, canvas);
        }
    }
}

static void encode(subject *on)
{
    nt_bytes file;
    require(nt_png_encode(on->encoder, &on->shape, pixels, &file, &error));
    free(file.data);
}

static const struct {
    const char *name, *query;
    void (*run)(subject *on);
    int tiles;
} stages[] = {
    {"stb_perlin", BENCH_TILE, stb_perlin, 1},
    {"libpng", BENCH_TILE, libpng_defaults, 1},
    {"copy", BENCH_TILE, copy_memory, 1},
    {"peak", BENCH_TILE, vector_peak, 1},
    {"value", BENCH_TILE "&type=value", heights, 1},
    {"perlin", BENCH_TILE, heights, 1},
    {"gradient", BENCH_TILE, heights_and_slopes, 1},
    {"simplex", BENCH_TILE "&type=simplex", heights, 1},
    {"cellular", BENCH_TILE "&type=cellular", heights, 1},
    {"warp", BENCH_TILE "&warp=1", heights, 1},
    {"sphere", BENCH_TILE "&surface=sphere", heights, 1},
    {"earth", "world=earth&z=12&y=2048", heights_along_row, 16},
    {"stb_places", BENCH_TILE, stb_perlin_at_places, 1},
    {"places", BENCH_TILE, heights_at_places, 1},
    {"library", BENCH_TILE, library_at_places, 1},
    {"one_place", BENCH_TILE, library_at_one_place, 1},
    {"rounding", BENCH_TILE, round_to_pixels, 1},
    {"png", BENCH_TILE, encode, 1},
};

static double cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* Reading the clock is a system call, so it is read once for each doubling of the count. */
static double time_round(size_t stage, subject *on)
{
    const argument_list arguments = split_query(stages[stage].query);
    require(nt_spec_parse(&on->spec, arguments.items, arguments.count, &on->limits, &error));
    on->shape = nt_spec_shape(&on->spec);
    heights_and_pixels(on);
    nt_sampler *sampler = nt_renderer_sampler(on->renderer);
    require(nt_sampler_begin(sampler, &on->spec.field, &on->spec.window, false, &error));
    on->block = nt_sample_piece(sampler, 0, 0, SIZE);

    const double start = cpu_microseconds();
    double spent = 0;
    int runs = 0;
    for (int batch = 1; spent < ROUND_MICROSECONDS; batch *= 2) {
        for (int i = 0; i < batch; i++, runs++) {
            stages[stage].run(on);
        }
        spent = cpu_microseconds() - start;
    }
    return spent / runs / stages[stage].tiles;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* No arguments ask for everything. */
static bool is_asked_for(const char *name, char **arguments)
{
    bool found = *arguments == NULL;
    for (; *arguments != NULL; arguments++) {
        found |= strcmp(*arguments, name) == 0;
    }
    return found;
}

static void time_stages(subject *on, char **arguments)
{
    const size_t rounds = *arguments == NULL ? ROUNDS : BRIEF_ROUNDS;
    double times[NT_COUNT(stages)][ROUNDS];
    /* Stages take turns, so that a drift in the machine's speed touches them all. */
    for (size_t round = 0; round < rounds; round++) {
        for (size_t stage = 0; stage < NT_COUNT(stages); stage++) {
            if (is_asked_for(stages[stage].name, arguments)) {
                times[stage][round] = time_round(stage, on);
            }
        }
    }
    for (size_t stage = 0; stage < NT_COUNT(stages); stage++) {
        if (is_asked_for(stages[stage].name, arguments)) {
            qsort(times[stage], rounds, sizeof(double), ascending);
            printf("%s %s %.2f\n", nt_isa_name(on->isa), stages[stage].name,
                   times[stage][rounds / 2]);
        }
    }
}

int main(int count, char **words)
{
    (void)count;
    mallopt(M_TRIM_THRESHOLD, 64 << 20); /* as in a server, freed pages are reused */
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    nt_catalog *catalog = nt_catalog_load(NULL, &error);
    bench_terrain = noisetile_open(BENCH_TILE, NULL);
    require(catalog != NULL && bench_terrain != NULL);
    uint64_t seed = 1;
    for (int i = 0; i < 2 * BATCH; i++) {
        places[i / 2][i % 2] = random_number(&seed, 0, NT_EQUATOR_METRES);
    }
    for (nt_isa isa = NT_ISA_BASELINE; isa <= nt_isa_best(); isa++) {
        subject on = {isa, nt_renderer_create(isa), nt_png_encoder_create(isa),
                      nt_no_limits(catalog)};
        if (is_asked_for(nt_isa_name(isa), words + 1)) {
            time_stages(&on, words + 1);
        }
        nt_renderer_destroy(on.renderer);
        nt_png_encoder_destroy(on.encoder);
    }
    noisetile_close(bench_terrain);
    nt_catalog_release(catalog);
    return EXIT_SUCCESS;
}
