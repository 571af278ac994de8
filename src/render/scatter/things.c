/* The ground is cut into squares, each with one site at a random place in it: stratified sampling,
 * whose spectrum has no peak at the lattice (Cook, "Stochastic Sampling in Computer Graphics",
 * 1986). On the sphere each row is a parallel, with as many squares as fit round it. */
#include "things.h"
#include "geo/mercator.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH = NT_BLOCK * NT_BLOCK };

#define LEAST_ELEVATION 0.5    /* metres: finer detail seldom takes this much from a shore */
#define LEAST_EARTHWORKS 1e-3F /* metres: any less is rounding */

/* Sizes run from the least by the square of a draw, so that small things are commoner. Their mean
 * area is that of the usual size. */
static const struct {
    float least, spread;
} sizes[] = {[NT_THING_CROWN] = {0.68F, 0.86F},
             [NT_THING_CONE] = {0.7F, 0.8F},
             [NT_THING_ROCK] = {0.4F, 1.5F}};

typedef struct {
    nt_sampler *sampler;
    nt_field field;
    double spacing, share;
    nt_buffer *found;
    nt_error *error;

    /* Sites that wait to be sampled, all at one detail. */
    double detail;
    size_t count;
    double places[BATCH][2];
    nt_thing sites[BATCH];
} search;

static bool is_clear(const search *hunt, const nt_piece *piece, size_t i)
{
    const nt_graph *graph = hunt->field.graph;
    const double *range = graph->output_range;
    const double height = piece->outputs[NT_OUTPUT_HEIGHT]->channels->at[i];
    const nt_samples *earthworks = piece->outputs[NT_OUTPUT_EARTHWORKS];
    const bool is_dry = range[0] + height * (range[1] - range[0]) > LEAST_ELEVATION &&
                        piece->outputs[NT_OUTPUT_WATER]->channels->at[i] <= 0;
    return (is_dry || !graph->cover->has_water) &&
           (earthworks == NULL || fabsf(earthworks->channels->at[i]) < LEAST_EARTHWORKS);
}

static void keep(search *hunt, size_t i, const nt_cover_layer *layer, const nt_channel ground[3])
{
    nt_thing *thing = &hunt->sites[i];
    const nt_thing_shape shape = layer->scatter.shape;
    const float draw = (float)(thing->dice >> 16) * 0x1p-16F;
    thing->layer = layer;
    thing->size =
        (float)layer->scatter.size * (sizes[shape].least + sizes[shape].spread * draw * draw);
    thing->height = ground[0].at[i];
    thing->slope[0] = ground[1].at[i];
    thing->slope[1] = ground[2].at[i];
    nt_append(hunt->found, thing, sizeof *thing);
}

/* Keeps a thing for each waiting site whose lot falls to a layer of this spacing. */
static bool settle(search *hunt)
{
    const nt_graph *graph = hunt->field.graph;
    const nt_places places = {hunt->count, (const double(*)[2])hunt->places};
    hunt->count = 0;
    if (places.count == 0 ||
        !nt_sampler_begin_places(hunt->sampler, &hunt->field, hunt->detail, true, hunt->error)) {
        return places.count == 0;
    }
    const nt_piece piece = nt_sample_places(hunt->sampler, graph->ground.width, places);
    for (size_t i = 0; !piece.failed && i < places.count; i++) {
        const int number = (int)piece.outputs[NT_OUTPUT_COVER]->channels->at[i];
        const nt_cover_layer *layer = number > 0 ? &graph->cover->layers[number - 1] : NULL;
        if (layer != NULL && layer->scatter.spacing == hunt->spacing && is_clear(hunt, &piece, i)) {
            keep(hunt, i, layer, piece.outputs[NT_OUTPUT_HEIGHT]->channels);
        }
    }
    return !piece.failed && (!hunt->found->failed || nt_fail_memory(hunt->error));
}

/* The finaliser of SplitMix64. */
static uint64_t mix(uint64_t x)
{
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
}

/* `round` is the number of squares round the sphere, or 0 on the plane. */
static nt_thing site_in(const search *hunt, int64_t column, int64_t row, int64_t round)
{
    uint64_t bits;
    memcpy(&bits, &hunt->spacing, sizeof bits);
    column = round > 0 ? (column % round + round) % round : column;
    bits = mix(mix(mix(mix(bits) + (uint64_t)hunt->field.seed) + (uint64_t)row) + (uint64_t)column);
    const double x = (double)column + ((double)(bits >> 32) + 0.5) * 0x1p-32;
    const double y = ((double)row + ((double)(uint32_t)bits + 0.5) * 0x1p-32) * hunt->spacing;
    const double width = hunt->field.graph->ground.width;
    nt_thing site = {.place = {x * hunt->spacing, y},
                     .at = {x * hunt->spacing / width, y / width},
                     .scale = 1,
                     .dice = (uint32_t)mix(bits)};
    if (round > 0) {
        site.at[0] = x / (double)round;
        site.place[0] = nt_mercator_longitude(site.at[0]);
        site.place[1] = -360 * y / width;
        site.at[1] = nt_mercator_v(site.place[1]);
    }
    return site;
}

/* Rows count from the top of the plane, or southwards from the equator. */
static bool search_row(search *hunt, int64_t row, const double box[4])
{
    const double side = hunt->spacing / hunt->field.graph->ground.width;
    const bool on_sphere = hunt->field.surface == NT_SPHERE;
    const double scale = on_sphere ? nt_mercator_scale(360 * ((double)row + 0.5) * side) : 1;
    const int64_t round = on_sphere ? (int64_t)ceil(scale / side) : 0;
    const double across = on_sphere ? (double)round : 1 / side;
    const double detail = nt_detail_of_sites(&hunt->field, hunt->spacing, scale);
    const int64_t first = (int64_t)floor(box[0] * across);
    int64_t last = (int64_t)floor(box[2] * across);
    last = on_sphere && last >= first + round ? first + round - 1 : last;
    for (int64_t column = first; column <= last; column++) {
        if ((hunt->count == BATCH || detail != hunt->detail) && !settle(hunt)) {
            return false;
        }
        nt_thing site = site_in(hunt, column, row, round);
        site.scale = (float)scale;
        hunt->detail = detail;
        memcpy(hunt->places[hunt->count], site.place, sizeof site.place);
        hunt->sites[hunt->count] = site;
        hunt->count += (uint16_t)site.dice * 0x1p-16 < hunt->share &&
                       (!on_sphere || fabs(site.place[1]) < NT_MERCATOR_LATITUDE);
    }
    return true;
}

static int64_t row_at(const nt_field *field, double spacing, double v)
{
    const double south =
        field->surface == NT_SPHERE ? nt_mercator_latitude(fmin(fmax(v, 0), 1)) / -360 : v;
    return (int64_t)floor(south * field->graph->ground.width / spacing);
}

bool nt_find_things(nt_sampler *sampler, const nt_field *field, nt_sites sites, const double box[4],
                    nt_buffer *things, nt_error *error)
{
    if (field->surface == NT_SPHERE && (box[3] <= 0 || box[1] >= 1)) {
        return true; /* round a pole, where a small box spans a whole parallel of the map's edge */
    }
    search *hunt = malloc(sizeof *hunt);
    if (hunt == NULL) {
        return nt_fail_memory(error);
    }
    hunt->sampler = sampler;
    hunt->field = nt_field_of_sites(field);
    hunt->spacing = sites.spacing;
    hunt->share = sites.share;
    hunt->found = things;
    hunt->error = error;
    hunt->detail = 0;
    hunt->count = 0;
    bool ok = true;
    const int64_t last = row_at(field, sites.spacing, box[3]);
    for (int64_t row = row_at(field, sites.spacing, box[1]); ok && row <= last; row++) {
        ok = search_row(hunt, row, box);
    }
    ok = ok && settle(hunt);
    free(hunt);
    return ok;
}
