/* /point: the field at one place. */
#include "base/number.h"
#include "geo/mercator.h"
#include "graph/estimate.h"
#include "parts.h"
#include "request/spec_steps.h"

#include <string.h>

/* A double holds a pixel's index, and its half, up to here. */
#define MAX_PIXEL_INDEX 0x1p51

enum { JSON_NANOSECONDS = 12000 };

static bool read_place(const nt_spec *spec, const nt_point_options *place, double at[2],
                       nt_error *error)
{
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
    if (has_at) {
        memcpy(at, place->at, sizeof place->at);
        return true;
    }
    const nt_ground ground = {has_place ? spec->field.surface : NT_SPHERE, spec->width};
    const double *written = has_place ? place->place : (double[]){place->lon, place->lat};
    if (has_place && ground.surface == NT_SPHERE && fabs(written[1]) > NT_MERCATOR_LATITUDE) {
        return nt_refuse(error, "place", "place must be lon,lat on the sphere, with lat within ±%s",
                         NT_NUMBER(NT_MERCATOR_LATITUDE));
    }
    memcpy(at, nt_place_on(ground, written).at, sizeof place->at);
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

/* Adds to `time`. The place is at fault if the map's own farthest corner can be sampled. */
static bool admit(const nt_spec *spec, double *time, nt_error *error)
{
    nt_cost cost;
    if (nt_field_estimate(&spec->field, &spec->window, &cost, error)) {
        *time += nt_point_time(&spec->field, &spec->window);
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

static bool prepare_point(nt_document_request *request, const nt_argument *arguments, size_t count,
                          nt_error *error)
{
    nt_spec *spec = &request->spec;
    nt_limits limits = request->limits;
    limits.max_size = NT_MAX_SIZE; /* here it sets the detail, and costs nothing */
    spec->window.z = NT_POINT_ZOOM;
    nt_point_options place = {0};
    if (!nt_spec_read(spec, &place, arguments, count, &limits, error) ||
        !nt_spec_require_tiles(spec, error) || !read_place(spec, &place, request->at, error) ||
        !find_tile(spec, request->at, error) || !nt_spec_resolve(spec, &limits, error)) {
        return false;
    }
    const nt_spec ground = nt_spec_of_heights(spec);
    const bool has_channels = spec->channels[0] != '\0';
    request->time = JSON_NANOSECONDS;
    request->sampled = speck_at(request->at, nt_window_detail(&spec->window));
    return admit(&ground, &request->time, error) &&
           (!has_channels ||
            (nt_resolve_channels(spec, error) && admit(spec, &request->time, error)));
}

static void put_normal(nt_json root, const nt_spec *spec, double east, double south)
{
    double x = -spec->bump * east;
    double y = (spec->convention == NT_DIRECTX ? -spec->bump : spec->bump) * south;
    double length = sqrt(x * x + y * y + 1);
    nt_put_numbers(root, "normal", (double[]){x / length, y / length, 1 / length}, 3);
}

static void put_place(nt_json root, const nt_spec *spec, const double at[2])
{
    const double metres[] = {at[0] * spec->width, at[1] * spec->width};
    const double degrees[] = {nt_mercator_longitude(at[0]), nt_mercator_latitude(at[1])};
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

static bool write_point(const nt_description *job, nt_bytes *text, nt_error *error)
{
    const nt_spec *spec = &job->request->spec;
    const double *at = job->request->at;
    nt_sample sample;
    nt_sample channels[NT_MAX_CHANNELS] = {0};
    nt_sampler *sampler = nt_renderer_sampler(job->renderer);
    const nt_field heights = nt_spec_of_heights(spec).field;
    if (!nt_sample_point(sampler, &heights, &spec->window, at[0], at[1], &sample, error) ||
        (spec->field.channel_count > 0 &&
         !nt_sample_point(sampler, &spec->field, &spec->window, at[0], at[1], channels, error))) {
        return false;
    }
    double ground = nt_tile_projection(spec->field.surface)->ground_scale(at[1]);
    double metres = spec->elevation[1] - spec->elevation[0];
    double rise = hypot(sample.du, sample.dv) * metres / (ground * spec->width);

    bool failed;
    nt_json root = nt_json_begin(&failed);
    put_place(root, spec, at);
    nt_put_number(root, "height", sample.h);
    nt_put_number(root, "elevation", nt_metres_at(spec, sample.h));
    nt_put_number(root, "slope", atan(rise) * 180 / M_PI);
    nt_put_numbers(root, "gradient", (double[]){sample.du, sample.dv}, 2);
    put_normal(root, spec, sample.du / ground, sample.dv / ground);
    put_channels(root, &spec->field, channels);
    return nt_json_finish(root, text, error);
}

const nt_document nt_point_document = {
    .media_type = "application/json",
    .samples = true,
    .prepare = prepare_point,
    .write = write_point,
};
