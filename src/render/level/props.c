#include "props.h"
#include "render/scatter/list.h"
#include "request/spec_level.h"
#include "simd/elementary.h"

#include <math.h>
#include <stdlib.h>

enum { SIDES = 5, MOST_RINGS = 4 };

/* A figure is 1 m across: rings from the bottom up, and a tip. It starts under the ground, so that
 * it stands on a slope. Its proportions are those that the satellite layer draws. */
static const struct {
    uint32_t count;
    struct {
        float radius, height;
        bool is_trunk;
    } rings[MOST_RINGS];
    float tip;
} figures[] = {
    [NT_THING_CROWN] = {4,
                        {{0.05F, -0.2F, true}, {0.04F, 0.25F, true}, {0.5F, 0.42F}, {0.4F, 0.78F}},
                        0.95F},
    [NT_THING_CONE] = {3, {{0.05F, -0.2F, true}, {0.04F, 0.22F, true}, {0.5F, 0.2F}}, 1.65F},
    [NT_THING_ROCK] = {3, {{0.3F, -0.5F}, {0.5F, 0.05F}, {0.3F, 0.42F}}, 0.5F},
};

static const uint8_t bark[] = {0x54, 0x42, 0x32};

/* From sRGB. */
static float linear(uint8_t code)
{
    const double value = code / 255.0;
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

static void add_vertex(nt_model *model, double turns, float radius, float height,
                       const uint8_t rgb[3])
{
    const nt_vertex vertex = {
        {radius * (float)nt_turn(turns).sine, height, radius * (float)nt_turn(turns).cosine},
        .paint = {linear(rgb[0]), linear(rgb[1]), linear(rgb[2])}};
    nt_append(&model->vertices, &vertex, sizeof vertex);
}

/* Each ring is turned half a side from the one below, so their triangles interlock. */
static void add_figure(nt_model *model, const nt_cover_layer *layer)
{
    const nt_thing_shape shape = layer->scatter.shape;
    const uint32_t tip = figures[shape].count * SIDES;
    for (uint32_t at = 0; at < tip; at++) {
        const uint32_t ring = at / SIDES;
        add_vertex(model, (at + ring / 2.0) / SIDES, figures[shape].rings[ring].radius,
                   figures[shape].rings[ring].height,
                   figures[shape].rings[ring].is_trunk ? bark : layer->rgb);
        const uint32_t next = ring * SIDES + (at + 1) % SIDES;
        const uint32_t band[] = {at, next, at + SIDES, next, next + SIDES, at + SIDES};
        const uint32_t cap[] = {at, next, tip};
        const bool is_top = at + SIDES >= tip;
        nt_append(&model->corners, is_top ? cap : band, is_top ? sizeof cap : sizeof band);
    }
    add_vertex(model, 0, 0, figures[shape].tip, layer->rgb);
}

/* Between the four samples round a place, which is given as shares of the way across and down. */
static float ground_at(const nt_level_samples *samples, const double at[2])
{
    const double x = at[0] * (double)(samples->columns - 1);
    const double y = at[1] * (double)(samples->rows - 1);
    const float *north = &samples->ground[(size_t)y * samples->columns + (size_t)x];
    const float *south = north + samples->columns;
    const double east = x - floor(x);
    const double upper = north[0] + east * (north[1] - north[0]);
    const double lower = south[0] + east * (south[1] - south[0]);
    return (float)(upper + (y - floor(y)) * (lower - upper));
}

/* It stands on the model, whose ground is coarser than that which chose its site. */
static void add_instance(nt_model *model, const nt_spec *spec, const nt_level_samples *samples,
                         const nt_thing *thing)
{
    const nt_area area = nt_window_area(&spec->window, spec->field.surface);
    double at[2];
    nt_area_locate(&area, nt_place_of_thing(thing, &area), at);
    const float size = (float)(thing->size * spec->width / spec->field.graph->ground.width);
    const double half_turn = (uint8_t)(thing->dice >> 16) / 512.0;
    const nt_instance instance = {
        {nt_level_metres(samples, 0, at[0]), ground_at(samples, at),
         nt_level_metres(samples, 1, at[1])},
        {0, (float)nt_turn(half_turn).sine, 0, (float)nt_turn(half_turn).cosine},
        {size, size, size}};
    nt_append(&model->instances, &instance, sizeof instance);
}

bool nt_model_things(nt_sampler *sampler, const nt_spec *spec, const nt_level_samples *samples,
                     nt_model *models, size_t *count, nt_error *error)
{
    const nt_cover *cover = spec->field.graph->cover;
    nt_buffer found = {0};
    bool ok = true;
    for (int i = 0; ok && i < cover->count; i++) {
        const nt_scatter *group = nt_group_led_by(cover, i);
        const double share = group != NULL ? nt_level_share(spec, group->spacing) : 0;
        ok = group == NULL || share == 0 ||
             nt_find_things_within(sampler, spec, (nt_sites){group->spacing, share}, &found, error);
    }
    const nt_thing *things = (const nt_thing *)found.data;
    for (const nt_cover_layer *layer = cover->layers; ok && layer < cover->layers + cover->count;
         layer++) {
        nt_model model = {.name = layer->name, .is_faceted = true};
        for (size_t i = 0; i < found.size / sizeof *things; i++) {
            if (things[i].layer == layer) {
                add_instance(&model, spec, samples, &things[i]);
            }
        }
        if (model.instances.size > 0 || model.instances.failed) {
            add_figure(&model, layer);
            models[(*count)++] = model;
        }
    }
    free(found.data);
    return ok;
}
