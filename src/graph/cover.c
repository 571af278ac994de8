#include "cover.h"

#include <stdlib.h>
#include <string.h>

static const nt_option options[] = {
    {"name", NULL, NT_OPTION_TEXT, 0, NT_MAX_KIND_NAME, NULL, NULL,
     "The kind of ground. Several entries may share one, to vary its colour.",
     offsetof(nt_cover_layer, name)},
    {"texture", NULL, NT_OPTION_NUMBER, 0, 1, NULL, "0.1", "How strongly its colour is mottled.",
     offsetof(nt_cover_layer, texture)},
    {"floats", NULL, NT_OPTION_SWITCH, 0, 0, NULL, "false",
     "Whether it lies on water too, as ice does.", offsetof(nt_cover_layer, floats)},
};

const nt_object_form nt_cover_layer_form = {
    NT_OPTIONS(options),
    .others = {{"colour", "As \"#rrggbb\".", NT_COLOUR_SCHEMA, .required = true},
               {"where",
                "How much of the entries before it it hides, from 0 to 1. The first has none.",
                NT_INPUT_SCHEMA},
               {"scatter", "Things that stand on it, such as trees.",
                "{\"$ref\": \"#/definitions/scatter\"}"}}};

static const nt_choice shapes[] = {
    {"crown", NT_THING_CROWN}, {"cone", NT_THING_CONE}, {"rock", NT_THING_ROCK}, {0}};

static const nt_option scatter_options[] = {
    {"spacing", NULL, NT_OPTION_NUMBER, 0.1, 10000, NULL, NULL,
     "The metres from one to the next, where the entry shows in full.",
     offsetof(nt_scatter, spacing)},
    {"size", NULL, NT_OPTION_NUMBER, 0.01, 20000, NULL, NULL,
     "The metres across a usual one: at most twice the spacing.", offsetof(nt_scatter, size)},
    {"shape", NULL, NT_OPTION_CHOICE, 0, 0, shapes, "crown",
     "A leafy tree or shrub, a conifer, or a boulder.", offsetof(nt_scatter, shape)},
};

const nt_object_form nt_scatter_form = {NT_OPTIONS(scatter_options)};

/* A kind has the colour of its first layer. */
static void list_kind(nt_cover *cover, nt_cover_layer *layer)
{
    nt_colour_table *legend = &cover->legend;
    layer->kind = 0;
    while (layer->kind < legend->count && strcmp(cover->names[layer->kind], layer->name) != 0) {
        layer->kind++;
    }
    if (layer->kind == legend->count) {
        cover->names[legend->count] = layer->name;
        memcpy(legend->colours[legend->count++], layer->rgb, sizeof layer->rgb);
    }
}

static bool read_where(nt_cover_layer *layer, const cJSON *where, bool is_first,
                       const nt_graph *graph, nt_error *error)
{
    if (is_first) {
        layer->where = (nt_operand){-1, 1};
        return (where == NULL && !layer->floats) ||
               nt_refuse(error, layer->floats ? "floats" : "where",
                         "the first entry lies under all the land, so it takes no \"where\" or "
                         "\"floats\"");
    }
    if (where == NULL) {
        return nt_refuse(error, "where",
                         "\"where\" is missing; it must be a node's name or a number");
    }
    return nt_read_operand(graph, "where", where, &layer->where, error) ||
           nt_fail_at_key(error, "where");
}

const nt_scatter *nt_group_led_by(const nt_cover *cover, int layer)
{
    const nt_scatter *own = &cover->layers[layer].scatter;
    for (int i = 0; own->size > 0 && i < cover->count; i++) {
        const nt_scatter *other = &cover->layers[i].scatter;
        if (other->spacing == own->spacing &&
            (other->size > own->size || (other->size == own->size && i < layer))) {
            return NULL;
        }
    }
    return own->size > 0 ? own : NULL;
}

/* For the last layer so far. The limits are those on how many sites a pixel can cost. */
static bool read_scatter(nt_cover *cover, const cJSON *json, nt_error *error)
{
    nt_cover_layer *layer = &cover->layers[cover->count - 1];
    if (layer->floats) {
        return nt_refuse(error, NULL, "nothing stands on an entry that floats");
    }
    if (!nt_read_object(json, &nt_scatter_form, &layer->scatter, error)) {
        return false;
    }
    if (layer->scatter.size > 2 * layer->scatter.spacing) {
        return nt_refuse(error, "size", "\"size\" must be at most twice the \"spacing\"");
    }
    int spacings = 0;
    for (int i = 0; i < cover->count; i++) {
        spacings += nt_group_led_by(cover, i) != NULL;
    }
    return spacings <= NT_MAX_SPACINGS ||
           nt_refuse(error, "spacing",
                     "a cover may have %d different spacings; use an earlier one, and a lower "
                     "\"where\" for fewer things",
                     NT_MAX_SPACINGS);
}

static bool add_layer(nt_cover *cover, const cJSON *json, const nt_graph *graph, nt_error *error)
{
    nt_cover_layer *layer = &cover->layers[cover->count++];
    if (!nt_read_object(json, &nt_cover_layer_form, layer, error) ||
        !read_where(layer, cJSON_GetObjectItem(json, "where"), cover->count == 1, graph, error)) {
        return false;
    }
    if (!nt_read_colour(cJSON_GetStringValue(cJSON_GetObjectItem(json, "colour")), layer->rgb)) {
        return nt_refuse(error, "colour", "\"colour\" must be \"#rrggbb\"");
    }
    const cJSON *scatter = cJSON_GetObjectItem(json, "scatter");
    if (scatter != NULL && !read_scatter(cover, scatter, error)) {
        nt_fail_within(error, "scatter");
        return nt_fail_at_key(error, "scatter");
    }
    layer->number = (uint8_t)cover->count;
    list_kind(cover, layer);
    return true;
}

nt_cover *nt_cover_read(const cJSON *list, const nt_graph *graph, nt_error *error)
{
    const int count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (count < 1 || count > NT_MAX_COVER_LAYERS) {
        nt_refuse(error, "cover",
                  "\"cover\" must be a list of 1 to %d entries, each with a name and a colour",
                  NT_MAX_COVER_LAYERS);
        return NULL;
    }
    nt_cover *cover = malloc(sizeof *cover);
    if (cover == NULL) {
        nt_fail_memory(error);
        return NULL;
    }
    *cover = (nt_cover){.fresh_water = {"fresh water", .rgb = {0x2c, 0x63, 0x76}},
                        .legend = {1, {{0x12, 0x3c, 0x66}}},
                        .names = {"sea"}};
    list_kind(cover, &cover->fresh_water);
    for (const cJSON *json = list->child; json != NULL; json = json->next) {
        if (!add_layer(cover, json, graph, error)) {
            nt_fail_at_index(error, (size_t)cover->count - 1);
            nt_fail_at_key(error, "cover");
            nt_fail_within(error, "cover %d", cover->count);
            free(cover);
            return NULL;
        }
    }
    return cover;
}

/* Bold lines keep things clear of streams, which finer detail moves a little. */
nt_field nt_field_of_sites(const nt_field *field)
{
    nt_field sites = *field;
    sites.channel_count = 0;
    sites.water = NT_MAP_WATER;
    sites.cover = NT_COVER_LOTS;
    return sites;
}

#define COARSEST_PITCH 0.7 /* spacings: about that of the pixels which first show the things */

/* A power of two, so that it shares the rivers that tiles have solved. */
double nt_detail_of_sites(const nt_field *field, double spacing, double scale)
{
    int exponent;
    frexp(field->graph->ground.width * scale / (COARSEST_PITCH * spacing), &exponent);
    return ldexp(1, exponent);
}
