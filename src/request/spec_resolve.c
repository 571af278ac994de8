/* How a spec's values go together, and the limits on the whole. */
#include "base/number.h"
#include "graph/cover.h"
#include "graph/fractal_options.h"
#include "graph/plan/estimate.h"
#include "graph/plan/work.h"
#include "no_effect.h"
#include "spec_level.h"
#include "spec_steps.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define MIN_RANGE 1e-9 /* a hundredth of what heights resolve */

/* Noise parameters with no effect go back to their defaults, so that they can fail no check. */
static void reset_unused_noise(nt_spec *spec, uint64_t given)
{
    const char *defaults = (const char *)&nt_parameters()->defaults;
    for (; given != 0; given &= given - 1) {
        const nt_option *option = nt_first_parameter(given);
        if (nt_why_no_effect(option, spec) != NULL) {
            memcpy((char *)spec + option->offset, defaults + option->offset,
                   nt_option_size(option));
        }
    }
}

static bool resolve_noise(nt_spec *spec, nt_error *error)
{
    uint64_t given = spec->given & nt_parameters()->group_bits[NT_GROUP_NOISE];
    const nt_world *world = spec->world;
    if (world == NULL) {
        reset_unused_noise(spec, given);
        return nt_fractal_check(&spec->field.fractal, error);
    }
    memcpy(spec->world_name, world->name, sizeof spec->world_name);
    if (given != 0) {
        const char *name = nt_first_parameter(given)->name;
        return nt_refuse(error, name,
                         "%s cannot be given with a world, which has its own noise; seed, time and "
                         "loop can",
                         name);
    }
    return true;
}

static void wrap_time(nt_field *field)
{
    if (field->loop > 0) {
        double period = (double)field->loop;
        double time = fmod(field->time, period) + 0.0; /* never -0 */
        field->time = time >= 0 ? time : fmod(time + period, period);
    }
}

static bool check_size(const nt_window *window, const nt_limits *limits, nt_error *error)
{
    if (window->size > limits->max_size) {
        return nt_refuse(error, "size", "size must be at most %d on this server, not %d",
                         (int)limits->max_size, (int)window->size);
    }
    return window->edge != NT_EDGE_SHARED || (window->size >= 2 && window->height != 1) ||
           nt_refuse(error, "size", "size must be at least 2 with edge=shared");
}

static bool place_on_sphere(nt_window *window, nt_error *error)
{
    if (window->z < 0) {
        return nt_refuse(error, "z", "z must be 0 or more on the sphere, not %" PRId64, window->z);
    }
    int64_t last = (INT64_C(1) << window->z) - 1;
    window->x &= last;
    return (window->y >= 0 && window->y <= last) ||
           nt_refuse(error, "y",
                     "y must be from 0 to %" PRId64 " on the sphere at z=%" PRId64 ", not %" PRId64,
                     last, window->z, window->y);
}

static bool resolve_depth(nt_spec *spec, nt_error *error)
{
    const int *depths = nt_spec_layer(spec)->depths;
    spec->depth = spec->depth != 0 ? spec->depth : depths[0];
    const int *depth = depths;
    while (*depth != 0 && *depth != spec->depth) {
        depth++;
    }
    if (*depth == 0) {
        return nt_refuse(error, "depth", "depth must be %d with layer=%s, not %d", depths[0],
                         nt_spec_layer(spec)->name, spec->depth);
    }
    if (spec->depth < 32 || nt_format_of(spec->format)->holds_floats) {
        return true;
    }
    return depths[0] == 32
               ? nt_refuse(error, "format",
                           "layer=%s is floats, so it needs format=raw or tiff; layer=terrarium "
                           "holds metres in a PNG",
                           nt_spec_layer(spec)->name)
               : nt_refuse(error, "depth", "depth=32 needs format=raw or tiff; a PNG has 8 or 16");
}

static bool check_range(const double range[2], nt_error *error)
{
    return fabs(range[1] - range[0]) >= MIN_RANGE ||
           nt_refuse(error, "range", "range must be two heights at least %s apart, not %s,%s",
                     NT_NUMBER(MIN_RANGE), NT_NUMBER(range[0]), NT_NUMBER(range[1]));
}

static bool resolve_encoding(nt_spec *spec, nt_error *error)
{
    const nt_encoding *encoding = &nt_spec_layer(spec)->encoding;
    if (encoding->name == NULL) {
        return true;
    }
    if (spec->precision <= encoding->step) {
        spec->precision = 0;
    }
    double highest = encoding->offset + encoding->step * NT_LAST_ELEVATION_CODE;
    return (spec->elevation[0] >= encoding->offset && spec->elevation[1] <= highest) ||
           nt_refuse(error, "elevation", "elevation must lie within %s,%s for layer=%s, not %s,%s",
                     NT_NUMBER(encoding->offset), NT_NUMBER(highest), nt_spec_layer(spec)->name,
                     NT_NUMBER(spec->elevation[0]), NT_NUMBER(spec->elevation[1]));
}

static bool resolve_extras(nt_spec *spec, nt_error *error)
{
    const nt_layer *layer = nt_spec_layer(spec);
    spec->field.water = layer->water;
    spec->field.cover = layer->cover;
    return layer->cover == NT_NO_COVER || spec->world != NULL ||
           nt_refuse(error, "layer",
                     "layer=%s shows a world's cover, so it needs one, as in world=terra; plain "
                     "noise has layer=relief",
                     layer->name);
}

bool nt_spec_resolve(nt_spec *spec, const nt_limits *limits, nt_error *error)
{
    if (!(nt_is_level(spec) ? nt_resolve_level : nt_resolve_vector)(spec, error)) {
        return false;
    }
    wrap_time(&spec->field);
    spec->field.channel_count = 0;
    return resolve_extras(spec, error) && resolve_depth(spec, error) &&
           nt_resolve_scale(spec, error) && resolve_noise(spec, error) &&
           check_size(&spec->window, limits, error) && nt_resolve_window(spec, limits, error) &&
           (!nt_is_level(spec) || nt_check_level_size(spec, error)) &&
           (spec->field.surface != NT_SPHERE || place_on_sphere(&spec->window, error)) &&
           check_range(spec->range, error) && resolve_encoding(spec, error) &&
           (spec->layer != NT_LAYER_CHANNELS || nt_resolve_channels(spec, error));
}

bool nt_spec_admit(const nt_spec *spec, const nt_limits *limits, nt_error *error)
{
    if (nt_is_level(spec)) {
        return nt_admit_level(spec, limits, &(double){0}, error);
    }
    nt_cost cost;
    double sheet_work;
    if (!nt_field_estimate(&spec->field, &spec->window, &cost, error) ||
        !nt_window_work(&spec->field, &spec->window, &sheet_work, error)) {
        return false;
    }
    const double pixels = nt_window_pixel_count(&spec->window);
    const double pixel_work = pixels * fmax(cost.octaves, 1);
    if (pixel_work <= limits->max_work && sheet_work > limits->max_work) {
        return nt_refuse(error, spec->detail != NT_DETAIL_AUTO ? "detail" : "size",
                         "solving this tile's rivers, climate or plates takes %s samples times "
                         "octaves, which pass this "
                         "server's max_work of %s; ask for a smaller size or a lower detail",
                         NT_NUMBER(sheet_work), NT_NUMBER(limits->max_work));
    }
    return pixel_work <= limits->max_work ||
           nt_refuse(error, "size",
                     "%s pixels times %d octaves pass this server's max_work of %s; ask for a "
                     "smaller size or fewer octaves",
                     NT_NUMBER(pixels), cost.octaves, NT_NUMBER(limits->max_work));
}

double nt_spec_work(const nt_spec *spec)
{
    enum { CELLS_WEIGHT = 8, MOVING_CELLS_WEIGHT = 16 };
    nt_cost cost = {0};
    nt_error ignored;
    if (nt_is_level(spec)) {
        double work = 0;
        nt_admit_level(spec, &(nt_limits){.max_work = INFINITY}, &work, &ignored);
        return work;
    }
    nt_field_estimate(&spec->field, &spec->window, &cost, &ignored);
    const int weight = spec->field.time != 0 ? MOVING_CELLS_WEIGHT : CELLS_WEIGHT;
    return nt_window_pixel_count(&spec->window) *
           fmax(cost.octaves + (weight - 1) * cost.cellular_octaves, 1);
}

nt_image_shape nt_spec_shape(const nt_spec *spec)
{
    const nt_layer *layer = nt_spec_layer(spec);
    size_t channels = spec->depth == 32 ? layer->float_channels : layer->channels;
    if (channels == 0) {
        /* Pictures have no pixel of two colours, so blue stays black. */
        channels = (size_t)spec->field.channel_count +
                   (spec->field.channel_count == 2 && spec->depth != 32);
    }
    return (nt_image_shape){(size_t)spec->window.size, (size_t)nt_window_pixels(&spec->window, 1),
                            channels, (size_t)spec->depth,
                            layer->cover == NT_COVER_KINDS ? &spec->world->graph->cover->legend
                                                           : NULL};
}
