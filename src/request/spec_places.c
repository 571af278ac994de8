#include "spec_places.h"
#include "base/number.h"
#include "geo/ground_points.h"
#include "graph/plan/estimate.h"
#include "graph/plan/work.h"
#include "spec_steps.h"

#include <math.h>

/* The size sets the detail, and costs nothing. */
static nt_limits with_any_size(nt_limits limits)
{
    limits.max_size = NT_MAX_SIZE;
    return limits;
}

bool nt_spec_read_for_places(nt_spec *spec, nt_group group, nt_point_options *options,
                             const nt_argument *arguments, size_t count, const nt_limits *limits,
                             nt_error *error)
{
    const nt_parameter_table *table = nt_parameters();
    const nt_limits relaxed = with_any_size(*limits);
    spec->window.z = NT_POINT_ZOOM;
    spec->format = NT_FORMAT_RAW; /* which suits the layers of floats too */
    if (!nt_spec_read(spec, options, arguments, count, &relaxed, error)) {
        return false;
    }
    spec->window.x = spec->window.y = 0;
    const uint64_t foreign =
        spec->given & ~table->group_bits[group] & UINT64_MAX << table->spec_count;
    if (foreign != 0) {
        const nt_option *option = nt_first_parameter(foreign);
        return nt_refuse(error, option->name, "%s is a parameter of /%s", option->name,
                         nt_group_name(table->groups[option - table->options]));
    }
    return group == NT_GROUP_GAZETTEER || nt_spec_require_tiles(spec, error);
}

bool nt_spec_resolve_for_places(nt_spec *spec, nt_error *error)
{
    const nt_limits limits = nt_no_limits(NULL);
    return nt_spec_resolve(spec, &limits, error) &&
           (spec->channels[0] == '\0' || nt_resolve_channels(spec, error));
}

static bool is_on_ground(nt_surface surface, const double at[2])
{
    return fabs(at[0]) <= NT_MAX_COORDINATE && /* not if it is NaN */
           fabs(at[1]) <= (surface == NT_SPHERE ? 90 : NT_MAX_COORDINATE);
}

static bool refuse_first_stray(nt_surface surface, nt_places places, nt_error *error)
{
    size_t i = 0;
    while (i + 1 < places.count && is_on_ground(surface, places.at[i])) {
        i++;
    }
    return nt_refuse(error, "path", "place %zu must be %s, not %s,%s", i + 1,
                     surface == NT_SPHERE ? "lon,lat on the sphere, with lat from -90 to 90"
                                          : "x,y in metres, within ±" NT_STRING(NT_MAX_COORDINATE),
                     NT_NUMBER(places.at[i][0]), NT_NUMBER(places.at[i][1]));
}

/* A speck well within the map lies under one entry of each solver. */
static bool add_octaves(const nt_field *field, const nt_window *window, int *octaves,
                        nt_error *error)
{
    const nt_window speck =
        nt_window_at((nt_ground){NT_PLANE, 1}, (double[]){M_1_PI, M_1_PI}, window->detail);
    nt_cost cost;
    if (!nt_field_estimate(field, window, &cost, error) ||
        !nt_window_work(field, &speck, &(double){0}, error)) {
        return false;
    }
    *octaves += cost.octaves;
    return true;
}

static bool estimate(const nt_spec *spec, const nt_window *window, int *octaves, nt_error *error)
{
    const nt_field heights = nt_spec_of_heights(spec).field;
    *octaves = 0;
    return add_octaves(&heights, window, octaves, error) &&
           (spec->field.channel_count == 0 || add_octaves(&spec->field, window, octaves, error));
}

bool nt_spec_check_places(const nt_spec *spec, nt_places places, nt_window *hardest,
                          nt_error *error)
{
    double farthest[2];
    int octaves;
    nt_ground_kernels_for(nt_isa_best())->find_farthest(places, farthest);
    if (!is_on_ground(spec->field.surface, farthest)) {
        return refuse_first_stray(spec->field.surface, places, error);
    }
    *hardest = nt_window_at(nt_spec_ground(spec), farthest, nt_window_detail(&spec->window));
    return estimate(spec, hardest, &octaves, error);
}

/* Finds the first level whose entries, with those above them, pass the limit; or NT_ENTRY_LEVELS.
 * `total` is the work of the levels before it. */
static int first_dear_level(const double work[], const nt_limits *limits, double *total)
{
    int level = 0;
    for (*total = 0; level < NT_ENTRY_LEVELS && *total + work[level] <= limits->max_work; level++) {
        *total += work[level];
    }
    return level;
}

static bool has_own_detail(const nt_spec *spec)
{
    return spec->detail != NT_DETAIL_AUTO || nt_spec_was_given(spec, "z") ||
           nt_spec_was_given(spec, "size");
}

bool nt_spec_admit_places(nt_spec *spec, nt_places places, double spacing, const nt_limits *limits,
                          double *work, nt_error *error)
{
    const nt_field heights = nt_spec_of_heights(spec).field;
    nt_window hardest = {0};
    const nt_ground ground = nt_spec_ground(spec);
    double solving[NT_ENTRY_LEVELS] = {0};
    int octaves;
    if (!nt_spec_check_places(spec, places, &hardest, error) ||
        !estimate(spec, &hardest, &octaves, error) ||
        !nt_add_places_work(&heights, ground, hardest.detail, places, solving, error) ||
        (spec->field.channel_count > 0 &&
         !nt_add_places_work(&spec->field, ground, hardest.detail, places, solving, error))) {
        return false;
    }
    const int dear = first_dear_level(solving, limits, work);
    const double fitting_pitch = spec->width / ldexp(NT_STANDARD_TILE, dear - 1);
    if (dear < NT_ENTRY_LEVELS && (dear == 0 || has_own_detail(spec) || fitting_pitch > spacing)) {
        return nt_refuse(error, "detail",
                         "draining the land under these places would pass this server's "
                         "max_work of %s; give detail=%d or less, or places that lie closer "
                         "together",
                         NT_NUMBER(limits->max_work), dear - 1);
    }
    if (dear < NT_ENTRY_LEVELS) {
        spec->detail = dear - 1;
        return nt_resolve_scale(spec, error) &&
               nt_spec_admit_places(spec, places, spacing, limits, work, error);
    }
    const double sampling = (double)places.count * fmax(octaves, 1);
    *work += sampling;
    if (sampling > limits->max_work) {
        return nt_refuse(error, "samples",
                         "%zu places times %d octaves pass this server's max_work of %s; ask for "
                         "fewer places or a lower detail",
                         places.count, octaves, NT_NUMBER(limits->max_work));
    }
    return true;
}
