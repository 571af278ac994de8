/* /gazetteer: a world's named places, as GeoJSON. */
#include "gazetteer/gazetteer.h"
#include "geo/mercator.h"
#include "geo/projection.h"
#include "graph/plan/estimate.h"
#include "parts.h"
#include "request/spec_steps.h"
#include "world/features/read.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEATURE_BYTES = 400, SHAPE_BYTES = 1 << 20 }; /* as a rule */
enum { MOST_CLIMBS = 2 * NT_MOST_PEAKS }; /* for one reply, since features may add peaks */

/* ---- The request ---- */

/* A box whose west lies past its east runs on past the antimeridian. */
static bool read_bounds(nt_document_request *request, nt_error *error)
{
    nt_spec *spec = &request->spec;
    const nt_view view = spec->view;
    nt_box *bounds = &request->search.bounds;
    *bounds = (nt_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    if (!isnan(view.box[0])) {
        *bounds = (nt_box){
            {nt_mercator_u(view.box[0]), nt_mercator_v(view.box[3])},
            {nt_mercator_u(view.box[2]) + (view.box[0] > view.box[2]), nt_mercator_v(view.box[1])}};
    } else if (!isnan(view.centre[0])) {
        const nt_place middle = nt_place_on(nt_spec_ground(spec), view.centre);
        const double metres =
            spec->width * nt_tile_projection(spec->field.surface)->ground_scale(middle.at[1]);
        for (int axis = 0; axis < 2; axis++) {
            const double half = (view.extent[axis] > 0 ? view.extent[axis] : view.extent[0]) / 2;
            bounds->low[axis] = middle.at[axis] - half / metres;
            bounds->high[axis] = middle.at[axis] + half / metres;
        }
    }
    spec->view = nt_parameters()->defaults.view;
    spec->given &= ~nt_parameters()->group_bits[NT_GROUP_WINDOW];
    return (bounds->low[1] < bounds->high[1] && isnan(view.centre[0]) == (view.extent[0] == 0) &&
            (isnan(view.box[0]) || isnan(view.centre[0]))) ||
           nt_refuse(error, isnan(view.box[0]) ? "center" : "bbox",
                     "give an area as bbox=west,south,east,north in degrees, with rising "
                     "latitudes, or as center and extent");
}

static bool prepare_gazetteer(nt_document_request *request, const nt_argument *arguments,
                              size_t count, nt_error *error)
{
    nt_spec *spec = &request->spec;
    nt_point_options options = {.search = {NT_NO_PLACE_KIND, .id = -1}};
    nt_option_set_defaults(nt_parameter_named("limit"), 1, &options);
    if (!nt_spec_read_for_places(spec, NT_GROUP_GAZETTEER, &options, arguments, count,
                                 &request->limits, error)) {
        return false;
    }
    if (spec->world == NULL) {
        return nt_refuse(error, "world", "only a world has named places; add world=tellus");
    }
    request->search = options.search;
    request->sampled = nt_survey_window();
    request->bytes =
        options.search.id >= 0 ? SHAPE_BYTES : (size_t)options.search.limit * FEATURE_BYTES;
    nt_cost cost;
    if (!read_bounds(request, error) || !nt_spec_resolve_for_places(spec, error) ||
        !nt_field_estimate(&spec->field, &request->sampled, &cost, error)) {
        return false;
    }
    request->work = (double)NT_SURVEY_CELLS * cost.octaves;
    return true;
}

/* ---- Choosing places ---- */

typedef struct {
    const nt_named_place *place;
    int rank;           /* by how well it matches; then in a list of all kinds, by its zoom */
    double at[2], size; /* a peak's are its summit's, once it is climbed */
} listed;

static int compare_listed(const void *one, const void *other)
{
    const listed *a = one;
    const listed *b = other;
    return a->rank != b->rank                 ? a->rank - b->rank
           : a->place->kind != b->place->kind ? (int)a->place->kind - (int)b->place->kind
           : a->size != b->size               ? (a->size < b->size ? 1 : -1)
                                              : a->place->id - b->place->id;
}

/* Whether a box, with a margin, meets the bounds on any turn of the sphere. */
static bool meets(const nt_box *bounds, nt_box box, double margin, bool wraps)
{
    const double turns =
        wraps && isfinite(bounds->low[0]) ? ceil(bounds->low[0] - box.high[0] - margin) : 0;
    return box.high[0] + turns + margin >= bounds->low[0] &&
           box.low[0] + turns - margin <= bounds->high[0] &&
           box.high[1] + margin >= bounds->low[1] && box.low[1] - margin <= bounds->high[1];
}

static nt_box box_of(const listed *item)
{
    const double *at = item->at;
    return item->place->kind == NT_PLACE_PEAK ? (nt_box){{at[0], at[1]}, {at[0], at[1]}}
                                              : item->place->box;
}

/* 0 if the text is the whole name, 1 if it starts one of its words, and else 2. */
static int looseness(const char *name, const char *text)
{
    char spaced[2][NT_PLACE_NAME_SIZE + 1];
    snprintf(spaced[0], sizeof *spaced, " %s", name);
    snprintf(spaced[1], sizeof *spaced, " %s", text);
    return nt_text_holds(text, name) ? 0 : nt_text_holds(spaced[0], spaced[1]) ? 1 : 2;
}

static size_t list_matches(const nt_gazetteer *all, const nt_spec *spec, const nt_search *search,
                           listed *list)
{
    size_t count = 0;
    for (const nt_named_place *place = &all->places[1]; place <= &all->places[all->count];
         place++) {
        const bool is_mixed = search->kind == NT_NO_PLACE_KIND;
        const int rank = (NT_POINT_ZOOM + 1) * looseness(place->name, search->words) +
                         (is_mixed ? nt_first_zoom(place) : 0);
        list[count] = (listed){place, rank, {place->at[0], place->at[1]}, place->size};
        count += (is_mixed || place->kind == search->kind) &&
                 (search->id < 0 || place->id == search->id) &&
                 meets(&search->bounds, box_of(&list[count]), nt_summit_margin(spec, place),
                       all->wraps) &&
                 nt_text_holds(place->name, search->words);
    }
    qsort(list, count, sizeof *list, compare_listed);
    return count;
}

static bool climb(const nt_description *job, listed *item, nt_exactness exactness, nt_error *error)
{
    nt_summit summit = {{item->at[0], item->at[1]}, item->size};
    const bool ok = item->place->kind != NT_PLACE_PEAK ||
                    nt_summit_of(nt_renderer_sampler(job->renderer), &job->request->spec,
                                 item->place, exactness, &summit, error);
    *item = (listed){item->place, item->rank, {summit.at[0], summit.at[1]}, summit.height};
    return ok;
}

/* Keeps the first `limit` of a sorted list. A peak's size is only a bound until it is climbed, so
 * this climbs each only while it could come among them: branch and bound. */
static bool keep_greatest(const nt_description *job, bool wraps, listed *list, size_t *count,
                          nt_error *error)
{
    const nt_search *search = &job->request->search;
    const size_t limit = (size_t)search->limit;
    size_t kept = 0;
    size_t peaks = 0;
    for (size_t i = 0; i < *count; i++) {
        listed item = list[i];
        bool may_enter = item.place->kind != NT_PLACE_PEAK || ++peaks <= MOST_CLIMBS;
        for (nt_exactness step = NT_ROUGHLY; may_enter && step <= NT_EXACTLY; step++) {
            may_enter = kept < limit || compare_listed(&item, &list[limit - 1]) < 0;
            if (may_enter && !climb(job, &item, step, error)) {
                return false;
            }
        }
        if (may_enter && meets(&search->bounds, box_of(&item), 0, wraps)) {
            size_t slot = kept++;
            for (; slot > 0 && compare_listed(&item, &list[slot - 1]) < 0; slot--) {
                list[slot] = list[slot - 1];
            }
            list[slot] = item;
        }
    }
    *count = kept < limit ? kept : limit;
    return true;
}

/* ---- Writing them ---- */

typedef struct {
    const nt_spec *spec;
    nt_json coordinates, ring;
} tracing;

/* To about a millimetre of a planet. */
static void write_position(const nt_spec *spec, const double at[2], double place[2])
{
    const double steps =
        spec->field.surface == NT_SPHERE ? 1e8 : pow(10, ceil(log10(1e10 / spec->width)));
    nt_write_place(nt_spec_ground(spec), at, place);
    for (int axis = 0; axis < 2; axis++) {
        place[axis] = round(place[axis] * steps) / steps + 0.0;
    }
}

static void put_position(nt_json parent, const char *key, const nt_spec *spec, const double at[2])
{
    double place[2];
    write_position(spec, at, place);
    nt_put_numbers(parent, key, place, 2);
}

static void put_line_point(void *context, const double at[2], bool is_first)
{
    (void)is_first;
    const tracing *line = context;
    put_position(line->coordinates, NULL, line->spec, at);
}

static void put_ring_point(void *context, const double at[2], bool is_first)
{
    tracing *rings = context;
    if (is_first) {
        rings->ring = nt_put_array(nt_put_array(rings->coordinates, NULL), NULL);
    }
    put_position(rings->ring, NULL, rings->spec, at);
}

static tracing begin_geometry(nt_json feature, const nt_spec *spec, const char *type)
{
    nt_json geometry = nt_put_object(feature, "geometry");
    nt_put_string(geometry, "type", type);
    return (tracing){spec, .coordinates = nt_put_array(geometry, "coordinates")};
}

/* One polygon is written as a Polygon. */
static bool put_outline(nt_json feature, const nt_spec *spec, const nt_gazetteer *all,
                        const nt_named_place *place, nt_error *error)
{
    tracing rings = begin_geometry(feature, spec, "MultiPolygon");
    const bool ok = nt_visit_outline(all, place, put_ring_point, &rings, error);
    if (!*feature.failed && cJSON_GetArraySize(rings.coordinates.item) == 1) {
        cJSON *ring = cJSON_DetachItemFromArray(rings.coordinates.item->child, 0);
        cJSON_DeleteItemFromObject(feature.item, "geometry");
        nt_put(begin_geometry(feature, spec, "Polygon").coordinates, NULL, ring);
    }
    return ok;
}

static double to_four_digits(double value)
{
    const double exponent = value > 0 ? floor(log10(value)) - 3 : 0;
    return exponent < 0 ? round(value * pow(10, -exponent)) / pow(10, -exponent)
                        : round(value / pow(10, exponent)) * pow(10, exponent);
}

static void put_size(nt_json properties, const nt_spec *spec, const listed *item)
{
    const double square_km = spec->width * spec->width / 1e6;
    if (item->place->kind == NT_PLACE_PEAK) {
        nt_put_number(properties, "elevation", nt_summit_elevation(spec, item->size));
    } else if (item->place->kind == NT_PLACE_RIVER) {
        nt_put_number(properties, "length", to_four_digits(item->size * spec->width));
        nt_put_number(properties, "flow", to_four_digits(item->place->flow * square_km));
    } else {
        nt_put_number(properties, "area", to_four_digits(item->size * square_km));
    }
}

static nt_json begin_feature(nt_json features, const nt_named_place *place, const char *kind,
                             nt_json *properties)
{
    nt_json feature = nt_put_object(features, NULL);
    nt_put_string(feature, "type", "Feature");
    *properties = nt_put_object(feature, "properties");
    nt_put_string(*properties, "kind", kind);
    nt_put_string(*properties, "name", place->name);
    return feature;
}

static void put_box(nt_json feature, const nt_spec *spec, nt_box box)
{
    const bool runs_north = spec->field.surface == NT_SPHERE;
    double corners[4];
    write_position(spec, (double[]){box.low[0], runs_north ? box.high[1] : box.low[1]}, corners);
    write_position(spec, (double[]){box.high[0], runs_north ? box.low[1] : box.high[1]},
                   &corners[2]);
    nt_put_numbers(feature, "bbox", corners, 4);
}

static bool put_feature(nt_json features, const nt_document_request *request,
                        const nt_gazetteer *all, const listed *item, nt_error *error)
{
    const nt_spec *spec = &request->spec;
    const nt_named_place *place = item->place;
    nt_json properties;
    nt_json feature =
        begin_feature(features, place, nt_choice_word(nt_place_kinds, place->kind), &properties);
    nt_put_number(feature, "id", place->id);
    put_size(properties, spec, item);
    put_box(feature, spec, box_of(item));
    if (request->search.id < 0 || place->cell < 0 || place->kind == NT_PLACE_PEAK) {
        nt_json point = nt_put_object(feature, "geometry");
        nt_put_string(point, "type", "Point");
        put_position(point, "coordinates", spec, item->at);
        return true;
    }
    if (place->kind == NT_PLACE_RIVER) {
        tracing line = begin_geometry(feature, spec, "LineString");
        nt_visit_course(all, place, put_line_point, &line);
        feature = begin_feature(features, place, "basin", &properties);
    }
    return put_outline(feature, spec, all, place, error);
}

static bool write_gazetteer(const nt_description *job, nt_bytes *text, nt_error *error)
{
    const nt_document_request *request = job->request;
    const nt_gazetteer *all =
        nt_gazetteer_of(nt_renderer_sampler(job->renderer), &request->spec, error);
    listed *list = all != NULL ? malloc(sizeof(listed[1 + NT_MOST_NAMED])) : NULL;
    if (list == NULL) {
        return all != NULL && nt_fail_memory(error);
    }
    size_t count = list_matches(all, &request->spec, &request->search, list);
    bool ok = keep_greatest(job, all->wraps, list, &count, error);
    bool failed;
    nt_json root = nt_json_begin(&failed);
    nt_put_string(root, "type", "FeatureCollection");
    nt_json features = nt_put_array(root, "features");
    for (size_t i = 0; ok && i < count; i++) {
        ok = put_feature(features, request, all, &list[i], error);
    }
    free(list);
    if (!ok) {
        cJSON_Delete(root.item);
    }
    return ok && nt_json_finish(root, text, error);
}

const nt_document nt_gazetteer_document = {
    .media_type = "application/geo+json",
    .samples = true,
    .prepare = prepare_gazetteer,
    .write = write_gazetteer,
};
