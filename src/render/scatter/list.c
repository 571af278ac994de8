#include "list.h"
#include "base/number.h"
#include "geo/mercator.h"
#include "graph/plan/estimate.h"

#include <stdlib.h>
#include <string.h>

/* A long, thin window counts as a square, since it solves nearly as many rivers. */
bool nt_admit_things(const nt_spec *spec, const nt_limits *limits, double *sites, double *work,
                     nt_error *error)
{
    if (spec->world == NULL) {
        return nt_refuse(error, "world",
                         "things stand on a world's cover, so give one, as in world=haven");
    }
    const nt_field field = nt_field_of_sites(&spec->field);
    const double extent = fmax(nt_spec_extent(spec, 0), nt_spec_extent(spec, 1));
    const double side = extent * field.graph->ground.width / spec->width;
    const double scale = nt_window_area(&spec->window, field.surface).map_scale;
    *sites = *work = 0;
    for (int i = 0; i < field.graph->cover->count; i++) {
        const nt_scatter *group = nt_group_led_by(field.graph->cover, i);
        if (group != NULL) {
            const double own = side / group->spacing * side / group->spacing;
            nt_window window = spec->window;
            nt_cost cost;
            window.detail = nt_detail_of_sites(&field, group->spacing, scale);
            if (!nt_field_estimate(&field, &window, &cost, error)) {
                return false;
            }
            *sites += own;
            *work += own * fmax(cost.octaves, 1);
        }
    }
    const double excess = fmax(*sites / NT_MAX_SITES, *work / limits->max_work);
    return excess <= 1 ||
           nt_refuse(error, nt_window_is_tile(&spec->window) ? "z" : "extent",
                     "this world's things are listed at most %s m across at a time, not %s; give a "
                     "smaller extent or a higher z",
                     NT_NUMBER(floor(extent / sqrt(excess))), NT_NUMBER(ceil(extent)));
}

/* In u and v, with room to spare for a curved side. */
static void box_round(const nt_area *area, double box[4])
{
    const bool is_on_map = area->crs == NT_CRS_PLANE || area->crs == NT_CRS_MERCATOR;
    double degrees[4];
    nt_area_box(area, degrees);
    for (int side = 0; side < 2; side++) {
        box[2 * side] = is_on_map ? nt_area_side(area, 0, side) : nt_mercator_u(degrees[2 * side]);
        box[2 * side + 1] =
            is_on_map ? nt_area_side(area, 1, side) : nt_mercator_v(degrees[3 - 2 * side]);
    }
    for (int axis = 0; axis < 2; axis++) {
        const double spare = (box[axis + 2] - box[axis]) / 128;
        box[axis] -= spare;
        box[axis + 2] += spare;
    }
}

bool nt_find_things_within(nt_sampler *sampler, const nt_spec *spec, nt_sites sites,
                           nt_buffer *things, nt_error *error)
{
    const nt_area area = nt_window_area(&spec->window, spec->field.surface);
    double box[4];
    box_round(&area, box);
    nt_buffer found = {0};
    const bool ok = nt_find_things(sampler, &spec->field, sites, box, &found, error);
    const nt_thing *near = (const nt_thing *)found.data;
    for (size_t i = 0; ok && i < found.size / sizeof *near; i++) {
        if (nt_area_holds(&area, nt_place_of_thing(&near[i], &area))) {
            nt_append(things, &near[i], sizeof *near);
        }
    }
    free(found.data);
    return ok && (!things->failed || nt_fail_memory(error));
}

/* A request that stretches the ground stretches what stands on it. Lengths are whole millimetres.
 */
static nt_listed_thing listed(const nt_spec *spec, const nt_thing *thing)
{
    const double stretch = spec->width / spec->field.graph->ground.width;
    const double unit = spec->field.surface == NT_PLANE ? stretch : 1;
    nt_listed_thing item = {{thing->place[0] * unit, thing->place[1] * unit},
                            .elevation = round(1000 * nt_metres_at(spec, thing->height)) / 1000,
                            .size = round(1000 * stretch * thing->size) / 1000};
    memcpy(item.kind, thing->layer->name, strlen(thing->layer->name));
    return item;
}

bool nt_list_things(nt_sampler *sampler, const nt_spec *spec, nt_bytes *list, nt_error *error)
{
    const nt_cover *cover = spec->field.graph->cover;
    nt_buffer found = {0};
    bool ok = true;
    for (int i = 0; ok && i < cover->count; i++) {
        const nt_scatter *group = nt_group_led_by(cover, i);
        ok = group == NULL ||
             nt_find_things_within(sampler, spec, (nt_sites){group->spacing, 1}, &found, error);
    }
    nt_buffer kept = {0};
    const nt_thing *things = (const nt_thing *)found.data;
    for (size_t i = 0; ok && i < found.size / sizeof *things; i++) {
        const nt_listed_thing item = listed(spec, &things[i]);
        nt_append(&kept, &item, sizeof item);
    }
    free(found.data);
    return ok && nt_buffer_finish(&kept, list, error);
}
