#include "estimate.h"
#include "base/number.h"
#include "plan.h"

#include <string.h>

#define MAX_LATTICE_COORDINATE 0x1p46
#define MAX_SLOPE 0x1p60
#define MAX_NODE_SLOPE 0x1p100 /* in the node's own units; a float holds 2^127 */

/* Interval arithmetic over a plan. */
typedef struct {
    const nt_plan *plan;
    nt_region regions[1 + NT_MAX_SPACES];
    nt_bounds bounds[NT_MAX_NODES];
    nt_cost cost;
    bool gentle; /* every slope is within its limit */
} analysis;

static bool bound_step(analysis *found, int index, nt_error *error)
{
    const nt_step *step = &found->plan->steps[index];
    const nt_node_kind *kind = nt_kind_of(step->kind);
    const nt_region *region = &found->regions[step->space];
    nt_bounds inputs[NT_MAX_ARITY] = {0};
    for (int i = 0; i < kind->arity; i++) {
        inputs[i] = found->bounds[step->inputs[i]];
    }
    const nt_bounds own = found->bounds[index] = kind->bounds(step->settings, inputs, region);
    found->gentle = found->gentle && own.slope <= MAX_NODE_SLOPE;
    if (kind->cost != NULL) {
        kind->cost(step->settings, region, &found->cost);
    }
    if (nt_magnitude_of(own) > NT_MAX_VALUE) {
        return nt_refuse(error, "world", "its value could pass %s", NT_NUMBER(NT_MAX_VALUE));
    }
    return kind->check == NULL || kind->check(step->settings, inputs, error);
}

static bool analyse(analysis *found, const nt_plan *plan, nt_region surface, nt_error *error)
{
    found->plan = plan;
    found->regions[0] = surface;
    found->cost = (nt_cost){0};
    found->gentle = true;
    for (int i = 1; i < plan->space_count; i++) {
        const nt_space *space = &plan->spaces[i];
        const nt_node_kind *kind = nt_kind_of(space->kind);
        const nt_region *parent = &found->regions[space->parent];
        found->regions[i] =
            kind->move != NULL ? kind->bound_space(space->settings, parent, &found->cost) : *parent;
        found->gentle = found->gentle && found->regions[i].stretch <= MAX_SLOPE;
    }
    for (int i = 0; i < plan->step_count; i++) {
        if (!bound_step(found, i, error)) {
            return nt_fail_in_node(error, plan->steps[i].name);
        }
    }
    return true;
}

/* Lists the solved nodes too. It keeps its large frame out of the recursion below. */
__attribute__((noinline)) static bool bound_plan(const nt_field *field, nt_bounds *bounds,
                                                 const nt_node *solved[NT_MAX_NODES + 1],
                                                 nt_error *error)
{
    const nt_region map = {field->surface, field->surface == NT_SPHERE ? NT_SPHERE_RADIUS : 1, 1,
                           1};
    nt_plan plan;
    analysis found;
    if (!nt_plan_compile(&plan, field, error) || !analyse(&found, &plan, map, error)) {
        return false;
    }
    *bounds = found.bounds[plan.outputs[0]];
    memcpy(solved, plan.solved, (size_t)plan.solved_count * sizeof(const nt_node *));
    return true;
}

/* A field with solved nodes runs other plans too: those of their inputs, and its own with the water
 * drawn and with time moving, when their ground needs steps of its own. A world may never be asked
 * for these, so they are not kept. */
bool nt_field_bound(const nt_field *field, nt_bounds *bounds, nt_error *error)
{
    const nt_node *solved[NT_MAX_NODES + 1] = {0};
    if (!bound_plan(field, bounds, solved, error)) {
        return false;
    }
    for (int i = 0; solved[i] != NULL; i++) {
        const nt_field inputs = nt_field_of_inputs(field, solved[i]);
        if (!nt_field_bound(&inputs, &(nt_bounds){0}, error)) {
            return false;
        }
    }
    nt_field fullest = *field;
    fullest.time = field->inputs_of == NULL;
    fullest.water = field->channel_count == 0 ? NT_MAP_WATER : NT_NO_WATER;
    return solved[0] == NULL || bound_plan(&fullest, &(nt_bounds){0}, solved, error);
}

bool nt_graph_bound(nt_graph *graph, nt_surface surface, nt_error *error)
{
    nt_bounds bounds = {0};
    for (int i = 0; i < graph->total; i++) {
        nt_node *node = &graph->nodes[i];
        const nt_text name = nt_text_of(node->name);
        const nt_field field = {graph, .surface = surface, .channel_count = 1, .channels = {i}};
        node->can_be_shown = nt_field_bound(&field, &bounds, error) &&
                             strchr(node->name, ',') == NULL &&
                             nt_text_trim(name).size == name.size;
        node->range[0] = bounds.low;
        node->range[1] = bounds.high;
    }
    return nt_field_bound(&(nt_field){graph, .surface = surface}, &bounds, error);
}

/* On the plane, the farthest pixel; of a tiny tile, part of the block around it too. */
static double plane_extent(const nt_window *window)
{
    double extent = 4 / nt_window_resolution(window);
    for (int side = 0; side < 4; side++) {
        const int axis = side % 2;
        const size_t index = side < 2 ? 0 : (size_t)nt_window_pixels(window, axis) - 1;
        double position[2];
        nt_window_position(window, axis, nt_window_pixel(window, axis, index), position);
        extent = fmax(extent, fabs(position[0] + position[1]));
    }
    return extent;
}

static nt_region region_of(nt_surface surface, const nt_window *window)
{
    return (nt_region){surface, surface == NT_SPHERE ? NT_SPHERE_RADIUS : plane_extent(window), 1,
                       nt_window_finest_detail(window, surface)};
}

static bool check_precision(const analysis *found, const nt_field *field, nt_error *error)
{
    const nt_graph *graph = field->graph;
    const bool fixed = graph == NULL && field->fractal.octaves > 1;
    const char *culprit = graph != NULL ? "world" : fixed ? "octaves" : "frequency";
    const char *remedy =
        graph != NULL ? "a lower zoom" : "fewer octaves, a lower frequency or a lower zoom";
    if (found->cost.farthest_cell > MAX_LATTICE_COORDINATE) {
        return nt_refuse(error, culprit,
                         "the finest octave would be 2^%s cells from the origin, and positions "
                         "are exact up to 2^46: stay nearer the origin, or use %s",
                         NT_NUMBER(round(10 * log2(found->cost.farthest_cell)) / 10), remedy);
    }
    const double span = graph != NULL ? graph->output_range[1] - graph->output_range[0] : 1;
    const double steepest =
        field->channel_count > 0 ? 0 : found->bounds[found->plan->outputs[0]].slope;
    return (found->gentle && steepest <= MAX_SLOPE * span) ||
           nt_refuse(error, culprit, "slopes could pass 2^60: use %s", remedy);
}

bool nt_field_estimate(const nt_field *field, const nt_window *window, nt_cost *cost,
                       nt_error *error)
{
    nt_plan spare;
    const nt_plan *plan = nt_plan_of(field, &spare, error);
    analysis found;
    if (plan == NULL || !analyse(&found, plan, region_of(field->surface, window), error)) {
        return false;
    }
    *cost = found.cost;
    return check_precision(&found, field, error);
}

double nt_typical_slope(const nt_fractal *fractal, double detail)
{
    const nt_warp warp = nt_warp_of_fractal(fractal);
    return nt_fractal_estimate(fractal, detail).typical_slope *
           hypot(1, nt_warp_estimate(&warp).typical_slope);
}
