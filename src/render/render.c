/* Samples a tile block by block, and paints each block while it is still in the cache. */
#include "render.h"
#include "format/png/encoder.h"
#include "layers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const nt_layer_table *const layers[] = {NT_LIST_PER_ISA(nt_layers)};

struct nt_renderer {
    nt_isa isa;
    nt_sampler *sampler;
    nt_png_encoder *encoder;
    nt_bytes pixels; /* of a PNG in the making; kept for the next */
};

nt_renderer *nt_renderer_create(nt_isa isa)
{
    nt_renderer *renderer = malloc(sizeof *renderer);
    if (renderer == NULL) {
        return NULL;
    }
    *renderer = (nt_renderer){isa, nt_sampler_create(isa), nt_png_encoder_create(isa), {NULL, 0}};
    if (renderer->sampler == NULL || renderer->encoder == NULL) {
        nt_renderer_destroy(renderer);
        return NULL;
    }
    return renderer;
}

void nt_renderer_destroy(nt_renderer *renderer)
{
    if (renderer != NULL) {
        nt_sampler_destroy(renderer->sampler);
        nt_png_encoder_destroy(renderer->encoder);
        free(renderer->pixels.data);
        free(renderer);
    }
}

nt_sampler *nt_renderer_sampler(nt_renderer *renderer)
{
    return renderer->sampler;
}

nt_image_shape nt_spec_shape(const nt_spec *spec)
{
    const nt_layer_row *layer = &layers[NT_ISA_BASELINE]->of[spec->layer];
    const size_t size = (size_t)spec->window.size;
    return (nt_image_shape){size, size, spec->depth == 32 ? layer->float_channels : layer->channels,
                            (size_t)spec->depth};
}

typedef struct {
    const nt_layer_row *layer;
    nt_brush brush;
    size_t pixel_size, row_size;
    float slope_scales[NT_BLOCK]; /* of the rows being painted */
} painter;

static void scale_slopes(painter *with, size_t row, size_t end_row)
{
    const nt_spec *spec = with->brush.spec;
    for (size_t i = 0; i < NT_BLOCK && row + i < end_row; i++) {
        with->slope_scales[i] =
            i > 0 && spec->field.surface == NT_PLANE
                ? with->slope_scales[0]
                : (float)nt_slope_scale(spec, nt_window_v(&spec->window, row + i));
    }
}

/* Layers paint a block's whole width, so a narrower piece goes by way of a spare row. */
static void paint_piece(const painter *with, nt_piece piece, uint8_t *pixels)
{
    nt_canvas canvas = {piece.samples, piece.rows, with->slope_scales, pixels, with->row_size};
    const size_t width = (size_t)(piece.columns.end - piece.columns.first);
    if (width == NT_BLOCK) {
        with->layer->paint(&with->brush, canvas);
        return;
    }
    uint8_t spare[NT_BLOCK * sizeof(float[3])];
    canvas.pixels = spare;
    for (int row = piece.rows.first; row < piece.rows.end;
         row++, canvas.slope_scales++, pixels += with->row_size) {
        canvas.rows = (nt_span){row, row + 1};
        with->layer->paint(&with->brush, canvas);
        memcpy(pixels, spare + (size_t)piece.columns.first * with->pixel_size,
               width * with->pixel_size);
    }
}

static void gather_stats(nt_height_stats *stats, nt_piece piece)
{
    for (int row = piece.rows.first; row < piece.rows.end; row++) {
        for (int column = piece.columns.first; column < piece.columns.end; column++) {
            double h = piece.samples->channels[0].at[row * NT_BLOCK + column];
            stats->min = h < stats->min ? h : stats->min;
            stats->max = h > stats->max ? h : stats->max;
            stats->sum += h;
        }
    }
}

typedef struct {
    size_t first_row, end_row;
    uint8_t *pixels;
    nt_height_stats *stats;
    const atomic_bool *cancelled;
} order;

static bool render(nt_renderer *renderer, const nt_spec *spec, order wanted, nt_error *error)
{
    const nt_image_shape shape = nt_spec_shape(spec);
    painter with = {.layer = &layers[renderer->isa]->of[spec->layer],
                    .pixel_size = shape.channels * shape.depth / 8,
                    .row_size = nt_image_row_size(&shape)};
    nt_brush_init(&with.brush, spec);
    const bool slopes = wanted.pixels != NULL && with.layer->needs_slopes;
    if (!nt_sampler_begin(renderer->sampler, &spec->field, &spec->window, slopes, error)) {
        return false;
    }
    nt_piece piece = {0};
    for (size_t row = wanted.first_row; row < wanted.end_row;
         row += (size_t)(piece.rows.end - piece.rows.first)) {
        if (slopes) {
            scale_slopes(&with, row, wanted.end_row);
        }
        for (size_t column = 0; column < shape.width;
             column += (size_t)(piece.columns.end - piece.columns.first)) {
            if (wanted.cancelled != NULL && atomic_load(wanted.cancelled)) {
                return nt_fail(error, NT_FAULT_CANCELLED, "nobody is waiting for the tile");
            }
            piece = nt_sample_piece(renderer->sampler, column, row, wanted.end_row);
            if (wanted.pixels != NULL) {
                size_t offset = (row - wanted.first_row) * with.row_size + column * with.pixel_size;
                paint_piece(&with, piece, wanted.pixels + offset);
            }
            if (wanted.stats != NULL) {
                gather_stats(wanted.stats, piece);
            }
        }
    }
    return true;
}

bool nt_render_rows(nt_renderer *renderer, const nt_spec *spec, size_t first_row, size_t rows,
                    uint8_t *pixels, nt_height_stats *stats, nt_error *error)
{
    if (stats != NULL) {
        *stats = (nt_height_stats){INFINITY, -INFINITY, 0};
    }
    return render(renderer, spec, (order){first_row, first_row + rows, pixels, stats, NULL}, error);
}

static bool reserve(nt_bytes *buffer, size_t size, nt_error *error)
{
    if (buffer->size < size) {
        free(buffer->data);
        buffer->data = malloc(size);
        buffer->size = buffer->data != NULL ? size : 0;
    }
    return buffer->data != NULL || nt_fail_memory(error);
}

bool nt_render_tile(nt_renderer *renderer, const nt_spec *spec, const atomic_bool *cancelled,
                    nt_bytes *file, nt_error *error)
{
    const nt_image_shape shape = nt_spec_shape(spec);
    nt_bytes raw = {NULL, 0};
    nt_bytes *pixels = spec->format == NT_FORMAT_RAW ? &raw : &renderer->pixels;
    if (!reserve(pixels, nt_image_row_size(&shape) * shape.height, error) ||
        !render(renderer, spec, (order){0, shape.height, pixels->data, NULL, cancelled}, error)) {
        free(raw.data);
        return false;
    }
    if (spec->format == NT_FORMAT_RAW) {
        *file = raw;
        return true;
    }
    return nt_png_encode(renderer->encoder, &shape, pixels->data, file, error);
}
