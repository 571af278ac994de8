/* /points: the terrain at many places, or along a line. */
#include "geo/path.h"
#include "parts.h"
#include "render/places.h"
#include "request/place_list.h"

#include <stdlib.h>

enum { NUMBER_TIME = 1500, NUMBER_BYTES = 26 }; /* in JSON, at worst */

/* ---- Reading the places ---- */

static bool read_places(const nt_document_request *request, const nt_point_options *options,
                        nt_places *places, nt_error *error)
{
    const bool has_path = nt_spec_was_given(&request->spec, "path");
    if (has_path == (request->body.size > 0)) {
        return nt_refuse(error, "path",
                         "give the places in one way: as path=A,B;A,B, or by a POST of a GeoJSON "
                         "MultiPoint or LineString");
    }
    return has_path ? nt_read_path(nt_text_of(options->path), places, error)
                    : nt_read_geojson(request->body, places, error);
}

/* Replaces the request's places with evenly spaced ones. */
static bool resample(nt_document_request *request, size_t count, nt_error *error)
{
    const nt_ground ground = nt_spec_ground(&request->spec);
    const nt_places path = request->places;
    double *distances = malloc(path.count * sizeof *distances);
    double(*samples)[2] = malloc(count * sizeof *samples);
    bool ok;
    if (distances == NULL || samples == NULL) {
        ok = nt_fail_memory(error);
    } else {
        nt_path_distances(ground, path, distances);
        request->length = distances[path.count - 1];
        ok = nt_path_divide(ground, path, distances, count, samples, error);
    }
    request->places = (nt_places){count, samples};
    free((void *)path.at);
    free(distances);
    return ok;
}

static bool is_resampled(const nt_document_request *request)
{
    return nt_spec_was_given(&request->spec, "samples");
}

static bool prepare_points(nt_document_request *request, const nt_argument *arguments, size_t count,
                           nt_error *error)
{
    nt_spec *spec = &request->spec;
    nt_point_options options = {0};
    nt_window hardest;
    if (!nt_spec_read_for_places(spec, NT_GROUP_POINTS, &options, arguments, count,
                                 &request->limits, error) ||
        !nt_spec_resolve_for_places(spec, error) ||
        !read_places(request, &options, &request->places, error) ||
        (is_resampled(request) && !(nt_spec_check_places(spec, request->places, &hardest, error) &&
                                    resample(request, (size_t)options.samples, error))) ||
        !nt_spec_admit_places(spec, request->places, &request->limits, &request->time, error)) {
        return false;
    }
    const size_t columns = (is_resampled(request) ? 5 : 3) + (size_t)spec->field.channel_count;
    request->time += (double)(request->places.count * columns * NUMBER_TIME);
    request->bytes = request->places.count * columns * NUMBER_BYTES;
    request->sampled =
        nt_window_at(nt_spec_ground(spec), request->places.at[0], nt_window_detail(&spec->window));
    return true;
}

/* ---- Writing ---- */

/* `scratch` has a number for each place. */
static void put_way(nt_json root, const nt_document_request *request, double *scratch)
{
    const nt_places places = request->places;
    if (is_resampled(request)) {
        nt_json list = nt_put_array(root, "place");
        for (size_t i = 0; i < places.count; i++) {
            nt_put_numbers(list, NULL, places.at[i], 2);
            scratch[i] = nt_even_distance(request->length, i, places.count);
        }
    } else {
        nt_path_distances(nt_spec_ground(&request->spec), places, scratch);
    }
    nt_put_numbers(root, "distance", scratch, places.count);
}

static void put_channels(nt_json root, const nt_field *field, const double *values, size_t count)
{
    const size_t channels = (size_t)field->channel_count;
    nt_json object = nt_put_object(root, "channels");
    for (size_t channel = 0; channel < channels; channel++) {
        const char *name = field->graph->nodes[field->channels[channel]].name;
        if (cJSON_HasObjectItem(object.item, name)) {
            continue;
        }
        nt_json list = nt_put_array(object, name);
        for (size_t i = 0; i < count; i++) {
            nt_put_number(list, NULL, values[i * channels + channel]);
        }
    }
}

static bool write_values(const nt_document_request *request, nt_place_values values,
                         double *scratch, nt_bytes *text, nt_error *error)
{
    const size_t count = request->places.count;
    bool failed;
    nt_json root = nt_json_begin(&failed);
    if (request->spec.detail != NT_DETAIL_AUTO) {
        nt_put_number(root, "detail", (double)request->spec.detail);
    }
    put_way(root, request, scratch);
    nt_put_numbers(root, "elevation", values.elevations, count);
    nt_json slopes = nt_put_array(root, "slope");
    for (size_t i = 0; i < count; i++) {
        nt_put_number(slopes, NULL,
                      nt_slope_degrees(hypot(values.gradients[i][0], values.gradients[i][1])));
    }
    if (request->spec.field.channel_count > 0) {
        put_channels(root, &request->spec.field, values.channels, count);
    }
    return nt_json_finish(root, text, error);
}

static bool write_points(const nt_description *job, nt_bytes *text, nt_error *error)
{
    const nt_document_request *request = job->request;
    const size_t count = request->places.count;
    double *numbers = malloc((4 + NT_MAX_CHANNELS) * count * sizeof *numbers);
    if (numbers == NULL) {
        return nt_fail_memory(error);
    }
    const nt_place_values values = {numbers + count, (double(*)[2])(numbers + 2 * count),
                                    numbers + 4 * count};
    const bool ok = nt_measure_places(nt_renderer_sampler(job->renderer), &request->spec,
                                      request->places, values, error) &&
                    write_values(request, values, numbers, text, error);
    free(numbers);
    return ok;
}

const nt_document nt_points_document = {
    .media_type = "application/json",
    .samples = true,
    .takes_body = true,
    .prepare = prepare_points,
    .write = write_points,
};
