#include "spec_places.h"
#include "base/number.h"
#include "graph/estimate.h"
#include "graph/place_sheets.h"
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
    const uint64_t *bits = nt_parameters()->group_bits;
    const nt_limits relaxed = with_any_size(*limits);
    spec->window.z = NT_POINT_ZOOM;
    if (!nt_spec_read(spec, options, arguments, count, &relaxed, error)) {
        return false;
    }
    const uint64_t foreign =
        spec->given & (bits[NT_GROUP_POINT] | bits[NT_GROUP_POINTS]) & ~bits[group];
    if (foreign != 0) {
        const char *name = nt_first_parameter(foreign)->name;
        return nt_refuse(error, name, "%s is a parameter of /%s", name,
                         group == NT_GROUP_POINT ? "points" : "point");
    }
    return nt_spec_require_tiles(spec, error);
}

bool nt_spec_resolve_for_places(nt_spec *spec, nt_error *error)
{
    const nt_limits limits = nt_no_limits(NULL);
    return nt_spec_resolve(spec, &limits, error) &&
           (spec->channels[0] == '\0' || nt_resolve_channels(spec, error));
}

static bool is_within(const double at[2], const double most[2])
{
    return fabs(at[0]) <= most[0] && fabs(at[1]) <= most[1]; /* not if it is NaN */
}

/* The greatest magnitude of each coordinate. */
static bool find_reach(nt_surface surface, nt_places places, double reach[2], nt_error *error)
{
    const double most[] = {NT_MAX_COORDINATE, surface == NT_SPHERE ? 90 : NT_MAX_COORDINATE};
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < places.count; i++) {
        const double *at = places.at[i];
        if (!is_within(at, most)) {
            return nt_refuse(error, "path", "place %zu must be %s, not %s,%s", i + 1,
                             surface == NT_SPHERE
                                 ? "lon,lat on the sphere, with lat from -90 to 90"
                                 : "x,y in metres, within ±" NT_STRING(NT_MAX_COORDINATE),
                             NT_NUMBER(at[0]), NT_NUMBER(at[1]));
        }
        x = fabs(at[0]) > x ? fabs(at[0]) : x;
        y = fabs(at[1]) > y ? fabs(at[1]) : y;
    }
    reach[0] = x;
    reach[1] = y;
    return true;
}

static bool estimate(const nt_spec *spec, const nt_window *window, int *octaves, nt_error *error)
{
    const nt_field heights = nt_spec_of_heights(spec).field;
    nt_cost costs[2] = {0};
    if (!nt_field_estimate(&heights, window, &costs[0], error) ||
        (spec->field.channel_count > 0 &&
         !nt_field_estimate(&spec->field, window, &costs[1], error))) {
        return false;
    }
    *octaves = costs[0].octaves + costs[1].octaves;
    return true;
}

bool nt_spec_check_places(const nt_spec *spec, nt_places places, nt_window *hardest,
                          nt_error *error)
{
    double reach[2];
    int octaves;
    if (!find_reach(spec->field.surface, places, reach, error)) {
        return false;
    }
    *hardest = nt_window_at(nt_spec_ground(spec), reach, nt_window_detail(&spec->window));
    return estimate(spec, hardest, &octaves, error);
}

static bool add_cost(const nt_spec *spec, const nt_field *field, nt_places places,
                     const nt_window *hardest, nt_effort *total, nt_error *error)
{
    const double rows = ceil((double)places.count / NT_BLOCK);
    total->time += rows * nt_point_time(field, hardest);
    return nt_add_sheets_under(field, nt_spec_ground(spec), hardest->detail, places, total, error);
}

bool nt_spec_admit_places(const nt_spec *spec, nt_places places, const nt_limits *limits,
                          double *time, nt_error *error)
{
    const nt_field heights = nt_spec_of_heights(spec).field;
    nt_window hardest;
    nt_effort total = {0};
    int octaves;
    if (!nt_spec_check_places(spec, places, &hardest, error) ||
        !estimate(spec, &hardest, &octaves, error) ||
        !add_cost(spec, &heights, places, &hardest, &total, error) ||
        (spec->field.channel_count > 0 &&
         !add_cost(spec, &spec->field, places, &hardest, &total, error))) {
        return false;
    }
    *time += total.time;
    const double work = (double)places.count * fmax(octaves, 1);
    if (work > limits->max_work) {
        return nt_refuse(error, "samples",
                         "%zu places times %d octaves pass this server's max_work of %s; ask for "
                         "fewer places or a lower detail",
                         places.count, octaves, NT_NUMBER(limits->max_work));
    }
    return total.work <= limits->max_work ||
           nt_refuse(error, "detail",
                     "draining the land under these places takes %s cells times octaves, which "
                     "pass this server's max_work of %s; give a lower detail, or places that lie "
                     "closer together",
                     NT_NUMBER(total.work), NT_NUMBER(limits->max_work));
}
