/* Samples a tile block by block, and paints each block while it is still in the cache. */
#include "render.h"
#include "painter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_PIXEL = sizeof(float[4]) };

struct nt_renderer {
    nt_sampler *sampler;
    nt_encoder encoder;
    nt_bytes pixels; /* kept from one image to the next */
    uint8_t spare_block[NT_BLOCK * NT_BLOCK * LARGEST_PIXEL];
};

nt_renderer *nt_renderer_create(nt_isa isa)
{
    nt_renderer *renderer = malloc(sizeof *renderer);
    nt_sampler *sampler = nt_sampler_create(isa);
    if (renderer == NULL || sampler == NULL) {
        free(renderer);
        nt_sampler_destroy(sampler);
        return NULL;
    }
    renderer->sampler = sampler;
    renderer->encoder = (nt_encoder){.isa = isa};
    renderer->pixels = (nt_bytes){0};
    return renderer;
}

void nt_renderer_destroy(nt_renderer *renderer)
{
    if (renderer != NULL) {
        nt_sampler_destroy(renderer->sampler);
        nt_encoder_release(&renderer->encoder);
        free(renderer->pixels.data);
        free(renderer);
    }
}

nt_sampler *nt_renderer_sampler(nt_renderer *renderer)
{
    return renderer->sampler;
}

/* One image being painted. */
typedef struct {
    const nt_spec *spec;
    const nt_painter *painter;
    nt_image_shape shape;
    uint8_t *spare_block;
    float slope_scales[NT_BLOCK]; /* of the rows being painted */
} painting;

static void scale_slopes(painting *image, size_t row, size_t end_row)
{
    const nt_spec *spec = image->spec;
    const nt_projection *projection = nt_tile_projection(spec->field.surface);
    for (size_t i = 0; i < NT_BLOCK && row + i < end_row; i++) {
        image->slope_scales[i] =
            i > 0 && projection->surface == NT_PLANE
                ? image->slope_scales[0]
                : (float)image->painter->slope_scale(
                      spec, projection->ground_scale(nt_window_v(&spec->window, row + i)));
    }
}

/* Painters cover a block's whole width, so a narrower piece goes by way of the spare block. */
static void paint_piece(const painting *image, nt_piece piece, uint8_t *pixels)
{
    const size_t pixel_size = nt_image_pixel_size(&image->shape);
    const size_t row_size = nt_image_row_size(&image->shape);
    const size_t width = (size_t)(piece.columns.end - piece.columns.first);
    const bool whole = width == NT_BLOCK;
    const nt_canvas canvas = {
        .samples = piece.outputs,
        .rows = piece.rows,
        .slope_scales = image->slope_scales,
        .pixels = whole ? pixels : image->spare_block,
        .stride = whole ? row_size : NT_BLOCK * pixel_size,
        .big_endian = nt_format_of(image->spec->format)->big_endian,
    };
    image->painter->paint(image->spec, canvas);
    if (!whole) {
        const uint8_t *from = canvas.pixels + (size_t)piece.columns.first * pixel_size;
        for (size_t row = 0; row < (size_t)(piece.rows.end - piece.rows.first); row++) {
            memcpy(pixels + row * row_size, from + row * canvas.stride, width * pixel_size);
        }
    }
}

static void gather_stats(nt_height_stats *stats, const nt_samples *samples, nt_piece piece)
{
    for (int row = piece.rows.first; row < piece.rows.end; row++) {
        for (int column = piece.columns.first; column < piece.columns.end; column++) {
            double h = samples->channels[0].at[row * NT_BLOCK + column];
            stats->min = h < stats->min ? h : stats->min;
            stats->max = h > stats->max ? h : stats->max;
            stats->sum += h;
        }
    }
}

/* Which rows are wanted, and what of them. */
typedef struct {
    size_t first_row, end_row;
    uint8_t *pixels;
    nt_height_stats *stats;
    const atomic_bool *cancelled;
} row_request;

static bool render(nt_renderer *renderer, const nt_spec *spec, row_request wanted, nt_error *error)
{
    painting image = {.spec = spec,
                      .painter = nt_painter_of(spec->layer, renderer->encoder.isa),
                      .shape = nt_spec_shape(spec),
                      .spare_block = renderer->spare_block};
    const bool slopes = wanted.pixels != NULL && image.painter->slope_scale != NULL;
    if (!nt_sampler_begin(renderer->sampler, &spec->field, &spec->window, slopes, error)) {
        return false;
    }
    nt_piece piece = {0};
    for (size_t row = wanted.first_row; row < wanted.end_row;
         row += (size_t)(piece.rows.end - piece.rows.first)) {
        if (slopes) {
            scale_slopes(&image, row, wanted.end_row);
        }
        for (size_t column = 0; column < image.shape.width;
             column += (size_t)(piece.columns.end - piece.columns.first)) {
            if (wanted.cancelled != NULL && atomic_load(wanted.cancelled)) {
                return nt_fail(error, NT_FAULT_CANCELLED, "nobody is waiting for the tile");
            }
            piece = nt_sample_piece(renderer->sampler, column, row, wanted.end_row);
            if (piece.failed) {
                return false;
            }
            if (wanted.pixels != NULL) {
                size_t pixel = (row - wanted.first_row) * image.shape.width + column;
                paint_piece(&image, piece,
                            wanted.pixels + pixel * nt_image_pixel_size(&image.shape));
            }
            for (int i = 0; wanted.stats != NULL && (i == 0 || i < spec->field.channel_count);
                 i++) {
                gather_stats(wanted.stats, piece.outputs[i], piece);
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
    return render(renderer, spec, (row_request){first_row, first_row + rows, pixels, stats, NULL},
                  error);
}

bool nt_render_tile(nt_renderer *renderer, const nt_spec *spec, const atomic_bool *cancelled,
                    nt_bytes *file, nt_error *error)
{
    const nt_image_shape shape = nt_spec_shape(spec);
    nt_bytes *pixels = &renderer->pixels;
    return nt_reserve_pixels(pixels, &shape, error) &&
           render(renderer, spec, (row_request){0, shape.height, pixels->data, NULL, cancelled},
                  error) &&
           nt_format_of(spec->format)->encode(&renderer->encoder, &shape, pixels, file, error);
}

bool nt_render_band(nt_renderer *renderer, const nt_spec *spec, size_t first_row, size_t rows,
                    nt_band *band, nt_error *error)
{
    nt_image_shape shape = nt_spec_shape(spec);
    nt_bytes *pixels = &renderer->pixels;
    shape.height = rows;
    return nt_reserve_pixels(pixels, &shape, error) &&
           nt_render_rows(renderer, spec, first_row, rows, pixels->data, &band->stats, error) &&
           nt_format_of(spec->format)
               ->encode_band(&renderer->encoder, &shape, pixels, &band->bytes, &band->checksum,
                             error);
}
