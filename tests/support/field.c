#include "field.h"
#include "graph/plan/estimate.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

static void copy_piece(nt_sample *to, size_t stride, nt_piece piece, bool slopes)
{
    const nt_channel *channels = piece.outputs[0]->channels;
    for (int row = piece.rows.first; row < piece.rows.end; row++, to += stride) {
        for (int column = piece.columns.first; column < piece.columns.end; column++) {
            int i = row * NT_BLOCK + column;
            to[column - piece.columns.first] = (nt_sample){
                channels[0].at[i], slopes ? channels[1].at[i] : 0, slopes ? channels[2].at[i] : 0};
        }
    }
}

nt_sample *sample_with(nt_sampler *sampler, const nt_field *field, const nt_window *window,
                       bool slopes)
{
    const size_t size = (size_t)window->size;
    const size_t rows = (size_t)nt_window_pixels(window, 1);
    nt_sample *samples = malloc(size * rows * sizeof *samples);
    nt_error error;
    ck_assert(is_admitted(field, window));
    ck_assert(nt_sampler_begin(sampler, field, window, slopes, &error));
    nt_piece piece = {0};
    for (size_t row = 0; row < rows; row += piece.rows.end - piece.rows.first) {
        for (size_t column = 0; column < size; column += piece.columns.end - piece.columns.first) {
            piece = nt_sample_piece(sampler, column, row, rows);
            copy_piece(&samples[row * size + column], size, piece, slopes);
        }
    }
    return samples;
}

nt_sample *sample_tile(nt_isa isa, const nt_field *field, const nt_window *window, bool slopes)
{
    nt_sampler *sampler = nt_sampler_create(isa);
    nt_sample *samples = sample_with(sampler, field, window, slopes);
    nt_sampler_destroy(sampler);
    return samples;
}

bool is_admitted(const nt_field *field, const nt_window *window)
{
    nt_cost cost;
    nt_error error;
    return nt_field_estimate(field, window, &cost, &error);
}

nt_field plain_field(nt_noise_type type, nt_surface surface)
{
    return (nt_field){.fractal = {.type = type,
                                  .frequency = 4,
                                  .lacunarity = 2,
                                  .gain = 0.5,
                                  .smoothing = NT_SMOOTHER},
                      .surface = surface};
}

static bool one_in(uint64_t *state, int64_t count)
{
    return random_integer(state, 1, count) == 1;
}

static void erode(nt_fractal *fractal, uint64_t *state)
{
    *fractal = (nt_fractal){.type = NT_SIMPLEX,
                            .frequency = fractal->frequency,
                            .lacunarity = random_number(state, 1.5, 2.5),
                            .smoothing = NT_SMOOTHER,
                            .warp = fractal->warp,
                            .eroded = true};
    fractal->gain = random_number(state, 0.4, 0.95);
    fractal->max_octaves = random_integer(state, 3, 7);
}

nt_field random_field(uint64_t *state)
{
    nt_noise_type type = random_integer(state, NT_VALUE, NT_CELLULAR);
    nt_field field = plain_field(type, one_in(state, 3) ? NT_SPHERE : NT_PLANE);
    nt_fractal *fractal = &field.fractal;
    field.seed = random_integer(state, -999999999999999, 999999999999999);
    field.time = one_in(state, 2) ? 0 : random_number(state, -1, 1) * 1e4;
    field.loop = one_in(state, 3) ? random_integer(state, 2, 9) : 0;
    fractal->octaves = one_in(state, 3) ? NT_OCTAVES_AUTO : random_integer(state, 1, 5);
    fractal->frequency = random_number(state, 0.3, 40);
    fractal->lacunarity = random_number(state, 1.5, 4);
    fractal->gain = random_number(state, 0.2, 0.8);
    fractal->smoothing = one_in(state, 2) ? NT_SMOOTHER : random_integer(state, NT_STEP, NT_SMOOTH);
    fractal->gradients = one_in(state, 3) ? NT_GRADIENTS_VARIED : NT_GRADIENTS_UNIT;
    fractal->value_mix = one_in(state, 4) ? random_number(state, 0, 1) : 0;
    fractal->shape = one_in(state, 2) ? NT_FBM : random_integer(state, NT_RIDGED, NT_HYBRID);
    fractal->warp = one_in(state, 4) ? random_number(state, 0, 1.5) : 0;
    fractal->rounding = one_in(state, 4) ? random_number(state, 0, 1) : 0;
    if (fractal->octaves == NT_OCTAVES_AUTO && one_in(state, 3)) {
        fractal->max_octaves = random_integer(state, 1, 12);
    }
    if (one_in(state, 5)) {
        fractal->repeat = random_integer(state, NT_REPEAT_X, NT_REPEAT_XY);
        fractal->frequency = (double)random_integer(state, 1, 40);
        fractal->lacunarity = (double)random_integer(state, 2, 4);
    }
    if (type == NT_CELLULAR) {
        fractal->cell = random_integer(state, NT_CELL_NEAREST, NT_CELL_ID);
    }
    if (one_in(state, 6)) {
        erode(fractal, state);
    }
    if ((fractal->octaves != NT_OCTAVES_AUTO || fractal->max_octaves != 0) && one_in(state, 3)) {
        fractal->taper = random_number(state, 0, 0.5);
    }
    return field;
}

nt_window random_window(uint64_t *state, nt_surface surface, int low, int high)
{
    nt_window window = {0};
    window.z = random_integer(state, surface == NT_SPHERE && low < 0 ? 0 : low, high);
    window.size = random_integer(state, 2, 45);
    window.edge = one_in(state, 3) ? NT_EDGE_SHARED : NT_EDGE_CENTER;
    int64_t reach = (int64_t)1 << (surface == NT_SPHERE ? window.z : random_integer(state, 0, 31));
    int64_t least = surface == NT_SPHERE ? 0 : -reach;
    window.x = random_integer(state, least, reach - 1);
    window.y = random_integer(state, least, reach - 1);
    return window;
}

/* As bits, so that -0 differs from 0. */
static bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

void assert_instruction_sets_agree(const nt_field *field, const nt_window *window)
{
    const size_t count = (size_t)(window->size * nt_window_pixels(window, 1));
    nt_sample *expected = NULL;
    for (nt_isa isa = NT_ISA_BASELINE; isa <= nt_isa_best(); isa++) {
        nt_sampler *sampler = nt_sampler_create(isa);
        nt_sample *with_slopes = sample_with(sampler, field, window, true);
        nt_sample *heights = sample_with(sampler, field, window, false);
        nt_sampler_destroy(sampler);
        expected = expected != NULL ? expected : with_slopes;
        bool same = same_bits(with_slopes, expected, count * sizeof *expected);
        for (size_t i = 0; i < count; i++) {
            same = same && heights[i].h == expected[i].h;
        }
        ck_assert_msg(same, "%s differs", nt_isa_name(isa));
        if (with_slopes != expected) {
            free(with_slopes);
        }
        free(heights);
    }
    free(expected);
}

void assert_tile_equals_children(const nt_field *field, const nt_window *child)
{
    const int64_t stride = child->size - (child->edge == NT_EDGE_SHARED);
    const nt_window parent = {child->z - 1, child->x >> 1, child->y >> 1, child->size + stride,
                              .edge = child->edge};
    nt_sample *whole = sample_tile(nt_isa_best(), field, &parent, true);
    for (int quarter = 0; quarter < 4; quarter++) {
        const nt_window window = {child->z, 2 * parent.x + quarter % 2, 2 * parent.y + quarter / 2,
                                  child->size, .edge = child->edge};
        nt_sample *part = sample_tile(nt_isa_best(), field, &window, true);
        const nt_sample *corner = &whole[(quarter / 2 * parent.size + quarter % 2) * stride];
        bool same = true;
        for (int64_t row = 0; row < window.size; row++) {
            same = same && same_bits(&part[row * window.size], &corner[row * parent.size],
                                     (size_t)window.size * sizeof *part);
        }
        ck_assert_msg(same, "child %d differs", quarter);
        free(part);
    }
    free(whole);
}
