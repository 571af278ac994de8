/* Samples a tile block by block, and paints each block while it is still in the cache. */
#include "render.h"
#include "base/gzip.h"
#include "graph/plan/plan.h"
#include "level/level.h"
#include "mesh.h"
#include "painter.h"
#include "request/spec_level.h"
#include "vector/vector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_PIXEL = sizeof(float[4]), DRAINED_SWEEP_ROWS = 256 };

struct nt_renderer {
    nt_sampler *sampler;
    nt_encoder encoder;
    nt_bytes pixels;     /* kept from one image to the next */
    nt_overlay *overlay; /* allocated when first needed */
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
    renderer->overlay = NULL;
    return renderer;
}

void nt_renderer_destroy(nt_renderer *renderer)
{
    if (renderer != NULL) {
        nt_sampler_destroy(renderer->sampler);
        nt_encoder_release(&renderer->encoder);
        free(renderer->pixels.data);
        free(renderer->overlay);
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
    nt_field field;            /* the spec's, with the pitch of the piece in hand */
    const nt_overlay *overlay; /* on that piece, or NULL */
    const nt_painter *painter;
    nt_image_shape shape; /* of the rectangle that is wanted */
    uint8_t *spare_block;
    size_t top;                             /* of the rows being painted */
    float slope_scales[DRAINED_SWEEP_ROWS]; /* of those rows */
} painting;

static void scale_slopes(painting *image, size_t row, size_t end_row)
{
    const nt_spec *spec = image->spec;
    const nt_surface surface = spec->field.surface;
    const bool is_even = surface == NT_PLANE || !nt_window_is_tile(&spec->window);
    for (size_t i = 0; row + i < end_row; i++) {
        image->slope_scales[i] =
            i > 0 && is_even ? image->slope_scales[0]
                             : (float)image->painter->slope_scale(
                                   spec, nt_window_ground_scale(&spec->window, surface, row + i));
    }
}

/* Painters cover a block's whole width, so a narrower piece goes by way of the spare block. */
static void paint_piece(const painting *image, nt_piece piece, size_t first_row, uint8_t *pixels)
{
    const size_t pixel_size = nt_image_pixel_size(&image->shape);
    const size_t row_size = nt_image_row_size(&image->shape);
    const size_t width = (size_t)(piece.columns.end - piece.columns.first);
    const bool whole = width == NT_BLOCK;
    const nt_canvas canvas = {
        .samples = piece.outputs,
        .rows = piece.rows,
        .slope_scales = &image->slope_scales[first_row - image->top],
        .pixels = whole ? pixels : image->spare_block,
        .stride = whole ? row_size : NT_BLOCK * pixel_size,
        .big_endian = nt_format_of(image->spec->format)->big_endian,
        .overlay = image->overlay,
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

/* Which pixels are wanted, and what of them. */
typedef struct {
    nt_rectangle part;
    uint8_t *pixels;
    nt_height_stats *stats;
} pixel_request;

static void take_piece(const painting *image, const pixel_request *wanted, nt_piece piece,
                       size_t column, size_t row)
{
    if (wanted->pixels != NULL) {
        const size_t pixel =
            (row - wanted->part.row) * image->shape.width + column - wanted->part.column;
        paint_piece(image, piece, row, wanted->pixels + pixel * nt_image_pixel_size(&image->shape));
    }
    for (int i = 0; wanted->stats != NULL && (i == 0 || i < image->spec->field.channel_count);
         i++) {
        gather_stats(wanted->stats, piece.outputs[i], piece);
    }
}

size_t nt_sweep_rows(const nt_spec *spec)
{
    nt_plan spare;
    const nt_plan *plan = nt_plan_of(&spec->field, &spare, &(nt_error){0});
    return plan != NULL && plan->solved_count > 0 ? DRAINED_SWEEP_ROWS : NT_BLOCK;
}

/* Draws the scattered things on a piece, if any show. They borrow the sampler to be found. A
 * level has them as models instead. */
static bool overlay_piece(nt_renderer *renderer, painting *image, size_t column, size_t row,
                          size_t end_row, nt_error *error)
{
    const nt_window *window = &image->spec->window;
    image->overlay = NULL;
    image->field.pitch =
        nt_is_level(image->spec) ? 0 : nt_pitch_of_things(&image->field, window, row);
    if (image->field.pitch == 0) {
        return true;
    }
    if (renderer->overlay == NULL &&
        (renderer->overlay = aligned_alloc(_Alignof(nt_overlay), sizeof(nt_overlay))) == NULL) {
        return nt_fail_memory(error);
    }
    nt_overlay *overlay = renderer->overlay;
    image->overlay = overlay;
    overlay->piece = nt_locate_piece(renderer->sampler, column, row, end_row, &overlay->map);
    return nt_fill_overlay(overlay, renderer->sampler, image->spec, image->field.pitch,
                           renderer->encoder.isa, error) &&
           nt_sampler_begin(renderer->sampler, &image->field, window, true, error);
}

/* Crosses the image, down each column of as many whole blocks as `rows` holds. Moves its top on. */
static bool sweep(nt_renderer *renderer, painting *image, const pixel_request *wanted, size_t rows,
                  nt_error *error)
{
    nt_piece piece = {0};
    size_t row = image->top;
    const size_t end_column = wanted->part.column + wanted->part.width;
    const size_t end_row = wanted->part.row + wanted->part.height;
    for (size_t column = wanted->part.column; column < end_column;
         column += (size_t)(piece.columns.end - piece.columns.first)) {
        for (row = image->top; row < end_row && row + NT_BLOCK <= image->top + rows;
             row += (size_t)(piece.rows.end - piece.rows.first)) {
            if (wanted->pixels != NULL &&
                !overlay_piece(renderer, image, column, row, end_row, error)) {
                return false;
            }
            piece = nt_sample_piece(renderer->sampler, column, row, end_row);
            if (piece.failed) {
                return false;
            }
            if (column + (size_t)(piece.columns.end - piece.columns.first) > end_column) {
                piece.columns.end = piece.columns.first + (int)(end_column - column);
            }
            take_piece(image, wanted, piece, column, row);
        }
    }
    image->top = row;
    return true;
}

static bool render(nt_renderer *renderer, const nt_spec *spec, pixel_request wanted,
                   nt_error *error)
{
    const nt_image_shape whole = nt_spec_shape(spec);
    const size_t end_row = wanted.part.row + wanted.part.height;
    if (wanted.stats != NULL) {
        *wanted.stats = (nt_height_stats){INFINITY, -INFINITY, 0};
    }
    painting image = {.spec = spec,
                      .field = spec->field,
                      .painter = nt_painter_of(spec->layer, renderer->encoder.isa),
                      .shape = nt_rectangle_shape(&whole, wanted.part),
                      .spare_block = renderer->spare_block,
                      .top = wanted.part.row};
    const bool slopes = wanted.pixels != NULL && image.painter->slope_scale != NULL;
    const size_t rows = nt_sweep_rows(spec);
    bool ok = nt_sampler_begin(renderer->sampler, &image.field, &spec->window, slopes, error);
    while (ok && image.top < end_row) {
        if (slopes) {
            const size_t bottom = image.top + rows;
            scale_slopes(&image, image.top, bottom < end_row ? bottom : end_row);
        }
        ok = sweep(renderer, &image, &wanted, rows, error);
    }
    return ok;
}

bool nt_render_rows(nt_renderer *renderer, const nt_spec *spec, size_t first_row, size_t rows,
                    uint8_t *pixels, nt_height_stats *stats, nt_error *error)
{
    const nt_rectangle part = {0, first_row, (size_t)spec->window.size, rows};
    return render(renderer, spec, (pixel_request){part, pixels, stats}, error);
}

nt_image_meaning nt_meaning_of(const nt_spec *spec)
{
    return (nt_image_meaning){
        nt_georeference_of(&spec->window, (nt_ground){spec->field.surface, spec->width}),
        spec->window.edge, spec->layer == NT_LAYER_ELEVATION};
}

static bool render_image(nt_renderer *renderer, const nt_spec *spec, const nt_format *format,
                         nt_bytes *file, nt_error *error)
{
    const nt_image_shape shape = nt_spec_shape(spec);
    const nt_image_meaning meaning = nt_meaning_of(spec);
    const nt_rectangle all = {0, 0, shape.width, shape.height};
    nt_bytes *pixels = &renderer->pixels;
    return nt_reserve_pixels(pixels, &shape, error) &&
           render(renderer, spec, (pixel_request){all, pixels->data, NULL}, error) &&
           format->encode(&renderer->encoder, &shape, &meaning, pixels, file, error);
}

static bool render_level(nt_renderer *renderer, const nt_spec *spec, nt_bytes *file,
                         nt_error *error)
{
    const nt_spec texture = nt_level_texture(spec);
    nt_bytes png = {0};
    const bool ok = render_image(renderer, &texture, &nt_png_format, &png, error) &&
                    nt_render_level(renderer->sampler, spec, png, file, error);
    free(png.data);
    return ok;
}

static bool render_file(nt_renderer *renderer, const nt_spec *spec, nt_bytes *file, nt_error *error)
{
    switch (nt_spec_format(spec)->takes) {
    case NT_FEATURES:
        return nt_render_vector_tile(renderer->sampler, spec, file, error);
    case NT_MESH:
        return nt_render_mesh(renderer->sampler, spec, file, error);
    case NT_LEVEL:
        return render_level(renderer, spec, file, error);
    default:
        return render_image(renderer, spec, nt_spec_format(spec), file, error);
    }
}

static bool compress(nt_bytes *file, nt_error *error)
{
    const nt_bytes plain = *file;
    *file = (nt_bytes){0};
    const bool ok = nt_gzip(plain, file, error);
    free(plain.data);
    return ok;
}

bool nt_render_tile(nt_renderer *renderer, const nt_spec *spec, nt_bytes *file, nt_error *error)
{
    return render_file(renderer, spec, file, error) && (!spec->gzip || compress(file, error));
}

/* A PNG that does not compress is a little larger than its pixels. */
size_t nt_file_size_bound(const nt_spec *spec)
{
    const nt_image_shape shape = nt_spec_shape(spec);
    const size_t bound =
        nt_is_level(spec) ? nt_level_size_bound(spec) : nt_spec_format(spec)->size_bound;
    return bound > 0 ? bound : nt_image_size(&shape) + nt_image_size(&shape) / 64 + 1024;
}

bool nt_render_band(nt_renderer *renderer, const nt_spec *spec, nt_rectangle part, nt_band *band,
                    nt_error *error)
{
    const nt_image_shape whole = nt_spec_shape(spec);
    const nt_image_shape shape = nt_rectangle_shape(&whole, part);
    nt_bytes *pixels = &renderer->pixels;
    return nt_reserve_pixels(pixels, &shape, error) &&
           render(renderer, spec, (pixel_request){part, pixels->data, &band->stats}, error) &&
           nt_format_of(spec->format)
               ->encode_band(&renderer->encoder, &shape, pixels, &band->bytes, &band->checksum,
                             error);
}
