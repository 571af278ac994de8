#include "sizes.h"

#include "format/png/encoder.h"
#include "render/render.h"
#include "support/libpng.h"
#include "support/query.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const layer_queries[LAYER_COUNT] = {
    "layer=height",    "layer=height&depth=8", "layer=normal",    "layer=normal&depth=16",
    "layer=gradient",  "layer=terrain-rgb",    "layer=terrarium", "layer=terrarium&precision=1",
    "layer=hillshade", "layer=relief",         "range=0.5,0.55",  "range=0.5,0.55&depth=8",
};

static nt_error error;

static void require(bool ok)
{
    if (!ok) {
        nt_log("%s", error.detail);
        abort();
    }
}

static uint8_t *render(const nt_spec *spec)
{
    nt_image_shape shape = nt_spec_shape(spec);
    nt_renderer *renderer = nt_renderer_create(nt_isa_best());
    uint8_t *pixels = malloc(nt_image_row_size(&shape) * shape.height);
    require(nt_render_rows(renderer, spec, 0, shape.height, pixels, NULL, &error));
    nt_renderer_destroy(renderer);
    return pixels;
}

static uint8_t *render_masks(nt_spec spec, const nt_image_shape *shape)
{
    size_t sample_size = shape->depth / 8;
    uint8_t *pixels = malloc(nt_image_row_size(shape) * shape->height);
    for (size_t channel = 0; channel < shape->channels; channel++, spec.field.seed++) {
        uint8_t *mask = render(&spec);
        for (size_t i = 0; i < shape->width * shape->height; i++) {
            memcpy(pixels + (i * shape->channels + channel) * sample_size, mask + i * sample_size,
                   sample_size);
        }
        free(mask);
    }
    return pixels;
}

static double our_size(const nt_image_shape *shape, const uint8_t *pixels)
{
    nt_png_encoder *encoder = nt_png_encoder_create(nt_isa_best());
    nt_bytes file;
    require(nt_png_encode(encoder, shape, pixels, &file, &error));
    free(file.data);
    nt_png_encoder_destroy(encoder);
    return (double)file.size;
}

void tally_tile(size_tally *tally, const char *query)
{
    nt_catalog *catalog = nt_catalog_load(NULL, &error);
    nt_limits limits = nt_no_limits(catalog);
    argument_list list = split_query(query);
    nt_spec spec;
    require(catalog && nt_spec_parse(&spec, list.items, list.count, &limits, &error));
    nt_image_shape shape = nt_spec_shape(&spec);
    bool masks = strstr(query, "range=") != NULL;
    shape.channels = masks ? 4 : shape.channels;
    uint8_t *pixels = masks ? render_masks(spec, &shape) : render(&spec);
    double ours = our_size(&shape, pixels);
    double libpng = (double)libpng_default_size(&shape, pixels);
    free(pixels);
    nt_catalog_release(catalog);

    tally->ours += ours;
    tally->libpng += libpng;
    if (ours > libpng + 1000) {
        tally->worst = fmax(tally->worst, ours / libpng);
    }
}

void tally_zooms(size_tally *tally, const char *field, const char *layer, int step,
                 uint64_t *random)
{
    for (int zoom = 0; zoom <= 22; zoom += step) {
        int x = (int)(random_bits(random) % (1U << zoom));
        int y = (int)(random_bits(random) % (1U << zoom));
        int seed = (int)(random_bits(random) % 1000000);
        char query[256];
        snprintf(query, sizeof query, "%s&%s&z=%d&x=%d&y=%d&seed=%d", field, layer, zoom, x, y,
                 seed);
        tally_tile(tally, query);
    }
}
