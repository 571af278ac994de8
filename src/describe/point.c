/* /point: the field at one place. */
#include "base/number.h"
#include "gazetteer/gazetteer.h"
#include "geo/mercator.h"
#include "graph/cover.h"
#include "graph/features.h"
#include "graph/plan/estimate.h"
#include "parts.h"

#include <string.h>

/* A double holds a pixel's index, and its half, up to here. */
#define MAX_PIXEL_INDEX 0x1p51

static bool read_angles(nt_document_request *request, const char *parameter, const double angles[2],
                        nt_error *error)
{
    if (fabs(angles[1]) > 90) {
        return nt_refuse(error, parameter,
                         "place must be lon,lat on the sphere, with lat from -90 to 90");
    }
    memcpy(request->at, nt_place_on((nt_ground){NT_SPHERE, 1}, angles).at, sizeof request->at);
    if (fabs(angles[1]) <= NT_MERCATOR_WRITTEN_LATITUDE) {
        return true;
    }
    memcpy(request->near_pole, angles, sizeof request->near_pole);
    return request->spec.field.surface == NT_SPHERE ||
           nt_refuse(
               error, parameter,
               "on the plane, lat names a spot on Mercator's square, and must lie within ±%s; "
               "surface=sphere has poles",
               NT_NUMBER(NT_MERCATOR_WRITTEN_LATITUDE));
}

static bool read_place(nt_document_request *request, const nt_point_options *place, nt_error *error)
{
    const nt_spec *spec = &request->spec;
    bool has_at = nt_spec_was_given(spec, "at");
    bool has_lon = nt_spec_was_given(spec, "lon");
    bool has_lat = nt_spec_was_given(spec, "lat");
    bool has_place = nt_spec_was_given(spec, "place");
    if (has_at + has_place + (has_lon || has_lat) != 1) {
        return nt_refuse(error, "at",
                         "give the point in one way: as at=u,v, as lon and lat, or as place=A,B");
    }
    if (has_lon != has_lat) {
        return nt_refuse(error, has_lon ? "lat" : "lon", "lon and lat must be given together");
    }
    if (has_lon) {
        return read_angles(request, "lat", (double[]){place->lon, place->lat}, error);
    }
    if (has_place && spec->field.surface == NT_SPHERE) {
        return read_angles(request, "place", place->place, error);
    }
    memcpy(request->at, has_at ? place->at : nt_place_on(nt_spec_ground(spec), place->place).at,
           sizeof request->at);
    return true;
}

static bool refuse_distance(const nt_spec *spec, nt_error *error)
{
    return nt_refuse(error, "at",
                     "the point is too far out to be exact at z=%d; give a lower z, fewer octaves "
                     "or a point nearer the origin",
                     (int)spec->window.z);
}

/* Moves the spec to the tile that holds the point. */
static bool find_tile(nt_spec *spec, double at[2], nt_error *error)
{
    double tiles = ldexp(1, (int)spec->window.z);
    double y = floor(at[1] * tiles);
    if (spec->field.surface == NT_SPHERE) {
        if (at[1] < 0 || at[1] > 1) {
            return nt_refuse(error, "at", "v must be from 0 to 1 on the sphere, not %s",
                             NT_NUMBER(at[1]));
        }
        at[0] = fmod(at[0] - floor(at[0]), 1); /* the difference can round up to 1 */
        y = fmin(y, ceil(tiles) - 1);
    }
    double x = floor(at[0] * tiles);
    if (fmax(fabs(x), fabs(y)) * (double)spec->window.size > MAX_PIXEL_INDEX) {
        return refuse_distance(spec, error);
    }
    spec->window.x = (int64_t)x;
    spec->window.y = (int64_t)y;
    return true;
}

/* The place is at fault if the map's own farthest corner can be sampled. */
static bool admit(const nt_spec *spec, nt_error *error)
{
    nt_cost cost;
    if (nt_field_estimate(&spec->field, &spec->window, &cost, error)) {
        return true;
    }
    nt_window corner = spec->window;
    corner.x = corner.y = (int64_t)ceil(ldexp(1, (int)corner.z)) - 1;
    nt_error ignored;
    return nt_field_estimate(&spec->field, &corner, &cost, &ignored) &&
           refuse_distance(spec, error);
}

/* A pixel that holds the point, and is smaller than any sheet of a river lattice. */
static nt_window speck_at(const double at[2], double detail)
{
    enum { ZOOM = 40, FAR_OFF_THE_MAP = 4 };
    int64_t index[2];
    for (int axis = 0; axis < 2; axis++) {
        const double near = fmin(fmax(at[axis], -FAR_OFF_THE_MAP), FAR_OFF_THE_MAP);
        index[axis] = (int64_t)floor(ldexp(near, ZOOM));
    }
    return (nt_window){ZOOM, index[0], index[1], .size = 1, .detail = detail};
}

/* The height, with the water and the kind of ground if it has a world. Those are left out where the
 * default cover would pass a limit that the height does not. */
static nt_spec spec_of_ground(const nt_spec *spec)
{
    const nt_spec heights = nt_spec_of_heights(spec);
    nt_spec covered = heights;
    covered.field.water = NT_WATER_DEPTH;
    covered.field.cover = NT_COVER_KINDS;
    nt_cost cost;
    nt_error ignored;
    return spec->world != NULL && nt_field_estimate(&covered.field, &spec->window, &cost, &ignored)
               ? covered
               : heights;
}

static bool prepare_point(nt_document_request *request, const nt_argument *arguments, size_t count,
                          nt_error *error)
{
    nt_spec *spec = &request->spec;
    nt_point_options place = {0};
    if (!nt_spec_read_for_places(spec, NT_GROUP_POINT, &place, arguments, count, &request->limits,
                                 error) ||
        !read_place(request, &place, error) || !find_tile(spec, request->at, error) ||
        !nt_spec_resolve_for_places(spec, error)) {
        return false;
    }
    const nt_spec ground = spec_of_ground(spec);
    request->sampled = speck_at(request->at, nt_window_detail(&spec->window));
    return admit(&ground, error) && (spec->field.channel_count == 0 || admit(spec, error));
}

static void put_normal(nt_json root, const nt_spec *spec, double east, double south)
{
    double x = -spec->bump * east;
    double y = (spec->convention == NT_DIRECTX ? -spec->bump : spec->bump) * south;
    double length = sqrt(x * x + y * y + 1);
    nt_put_numbers(root, "normal", (double[]){x / length, y / length, 1 / length}, 3);
}

static bool is_near_pole(const nt_document_request *request)
{
    return request->near_pole[1] != 0;
}

static void put_place(nt_json root, const nt_document_request *request)
{
    const nt_spec *spec = &request->spec;
    const double *at = request->at;
    const double metres[] = {at[0] * spec->width, at[1] * spec->width};
    const double degrees[] = {nt_mercator_longitude(at[0]), is_near_pole(request)
                                                                ? request->near_pole[1]
                                                                : nt_mercator_latitude(at[1])};
    nt_put_numbers(root, "at", at, 2);
    nt_put_number(root, "lon", degrees[0]);
    nt_put_number(root, "lat", degrees[1]);
    nt_put_numbers(root, "place", spec->field.surface == NT_SPHERE ? degrees : metres, 2);
}

static void put_channels(nt_json root, const nt_field *field, const nt_sample *samples)
{
    if (field->channel_count == 0) {
        return;
    }
    nt_json values = nt_put_object(root, "channels");
    for (int i = 0; i < field->channel_count; i++) {
        const char *name = field->graph->nodes[field->channels[i]].name;
        if (!cJSON_HasObjectItem(values.item, name)) {
            nt_put_number(values, name, samples[i].h + 0.0);
        }
    }
}

static void put_basin(nt_json root, const nt_named_place *river)
{
    nt_json basin =
        nt_put(root, "basin", river != NULL ? cJSON_CreateObject() : cJSON_CreateNull());
    if (river != NULL) {
        nt_put_number(basin, "id", river->id);
        nt_put_string(basin, "name", river->name);
    }
}

/* With derivatives along u and v, or near a pole, along the ground. */
static bool sample(const nt_description *job, const nt_field *field, nt_sample samples[],
                   nt_error *error)
{
    const nt_document_request *request = job->request;
    const nt_window *tile = &request->spec.window;
    nt_sampler *sampler = nt_renderer_sampler(job->renderer);
    if (!is_near_pole(request)) {
        return nt_sample_point(sampler, field, tile, request->at[0], request->at[1], samples,
                               error);
    }
    if (!nt_sampler_begin_places(sampler, field, nt_window_detail(tile), true, error)) {
        return false;
    }
    const nt_piece piece =
        nt_sample_places(sampler, request->spec.width, (nt_places){1, &request->near_pole});
    nt_read_samples(piece.outputs, 0, samples);
    return !piece.failed;
}

static bool write_point(const nt_description *job, nt_bytes *text, nt_error *error)
{
    const nt_document_request *request = job->request;
    const nt_spec *spec = &request->spec;
    nt_sample outputs[NT_MAX_CHANNELS] = {0};
    nt_sample channels[NT_MAX_CHANNELS] = {0};
    const nt_field heights = spec_of_ground(spec).field;
    if (!sample(job, &heights, outputs, error) ||
        (spec->field.channel_count > 0 && !sample(job, &spec->field, channels, error))) {
        return false;
    }
    const bool drains = spec->world != NULL && nt_graph_first_drain(spec->world->graph) >= 0;
    const nt_named_place *river = NULL;
    const bool is_ashore =
        outputs[NT_OUTPUT_HEIGHT].h >= nt_height_at(spec, 0) || outputs[NT_OUTPUT_WATER].h > 0;
    if (drains && is_ashore && !is_near_pole(request)) {
        nt_sampler *sampler = nt_renderer_sampler(job->renderer);
        const nt_gazetteer *all = nt_gazetteer_of(sampler, spec, error);
        if (all == NULL || !nt_basin_at(all, sampler, spec, request->at, &river, error)) {
            return false;
        }
    }
    const nt_sample found = outputs[NT_OUTPUT_HEIGHT];
    /* The ground under a unit of the derivatives, and the units of those in one of u or v. */
    const bool near_pole = is_near_pole(request);
    const double ground =
        near_pole ? 1 : nt_tile_projection(spec->field.surface)->ground_scale(request->at[1]);
    const double per_map = near_pole ? cos(request->near_pole[1] * M_PI / 180) : 1;
    const double metres = spec->elevation[1] - spec->elevation[0];
    const double rise = hypot(found.du, found.dv) * metres / (ground * spec->width);

    bool failed;
    nt_json root = nt_json_begin(&failed);
    put_place(root, request);
    nt_put_number(root, "height", found.h);
    nt_put_number(root, "elevation", nt_metres_at(spec, found.h));
    nt_put_number(root, "slope", nt_slope_degrees(rise));
    nt_put_numbers(root, "gradient", (double[]){found.du * per_map, found.dv * per_map}, 2);
    put_normal(root, spec, found.du / ground, found.dv / ground);
    if (heights.cover != NT_NO_COVER) {
        nt_put_string(root, "cover", heights.graph->cover->names[(int)outputs[NT_OUTPUT_COVER].h]);
        nt_put_number(root, "water", outputs[NT_OUTPUT_WATER].h + 0.0);
    }
    if (drains) {
        put_basin(root, river);
    }
    put_channels(root, &spec->field, channels);
    return nt_json_finish(root, text, error);
}

const nt_document nt_point_document = {
    .media_type = "application/json",
    .samples = true,
    .prepare = prepare_point,
    .write = write_point,
};
