#include "estimate.h"
#include "base/number.h"
#include "drains.h"
#include "program.h"

#include <string.h>

#define MAX_LATTICE_COORDINATE 0x1p46
#define MAX_SLOPE 0x1p60
#define MAX_NODE_SLOPE 0x1p100 /* in the node's own units; a float holds 2^127 */

/* Interval arithmetic over a program. */
typedef struct {
    nt_program program;
    nt_region regions[1 + NT_MAX_SPACES];
    nt_bounds bounds[NT_MAX_NODES];
    nt_cost cost;
    bool gentle; /* every slope is within its limit */
} analysis;

static bool bound_step(analysis *found, int index, nt_error *error)
{
    const nt_step *step = &found->program.steps[index];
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
    } else {
        found->cost.block_time += nt_pass_time(
            &region->block, kind->pixel_time > 0 ? kind->pixel_time : NT_DEFAULT_PIXEL_TIME);
    }
    if (nt_magnitude_of(own) > NT_MAX_VALUE) {
        return nt_refuse(error, "world", "its value could pass %s", NT_NUMBER(NT_MAX_VALUE));
    }
    return kind->check == NULL || kind->check(step->settings, inputs, error);
}

static bool analyse(analysis *found, const nt_field *field, nt_region surface, nt_error *error)
{
    const nt_program *program = &found->program;
    if (!nt_program_link(&found->program, field, error)) {
        return false;
    }
    surface.block.slopes |= program->needs_slopes;
    found->regions[0] = surface;
    found->cost = (nt_cost){.block_time = nt_place_time(&surface.block)};
    found->gentle = true;
    for (int i = 1; i < program->space_count; i++) {
        const nt_space *space = &program->spaces[i];
        const nt_node_kind *kind = nt_kind_of(space->kind);
        const nt_region *parent = &found->regions[space->parent];
        found->regions[i] =
            kind->move != NULL ? kind->bound_space(space->settings, parent, &found->cost) : *parent;
        found->gentle = found->gentle && found->regions[i].stretch <= MAX_SLOPE;
    }
    for (int i = 0; i < program->step_count; i++) {
        if (!bound_step(found, i, error)) {
            return nt_fail_in_node(error, program->steps[i].name);
        }
    }
    return true;
}

/* For callers that have no use for the time. */
static const nt_typical_block any_block = {.dimensions = 2, .pitch = 1};

/* A field with drains runs other programs too: theirs for the lattice, and its own with the water
 * drawn and with time moving, when the drains' ground needs steps of its own. */
static bool check_drains(const nt_field *field, nt_region region, nt_error *error)
{
    analysis found;
    nt_drains drains;
    nt_find_drains(field, &drains);
    for (int i = 0; i < drains.count; i++) {
        const nt_field inputs = nt_field_of_inputs(field, drains.nodes[i]);
        if (!analyse(&found, &inputs, region, error) || !check_drains(&inputs, region, error)) {
            return false;
        }
    }
    nt_field fullest = *field;
    fullest.time = !field->of_inputs;
    fullest.water = field->channel_count == 0 ? NT_MAP_WATER : NT_NO_WATER;
    return drains.count == 0 || analyse(&found, &fullest, region, error);
}

bool nt_field_bound(const nt_field *field, nt_bounds *bounds, nt_error *error)
{
    analysis found;
    const double extent = field->surface == NT_SPHERE ? NT_SPHERE_RADIUS : 1;
    const nt_region map = {field->surface, extent, 1, 1, any_block};
    if (!analyse(&found, field, map, error) || !check_drains(field, map, error)) {
        return false;
    }
    *bounds = found.bounds[found.program.outputs[0]];
    return true;
}

bool nt_graph_bound(nt_graph *graph, nt_surface surface, nt_error *error)
{
    nt_bounds bounds = {0};
    for (int i = 0; i < graph->count; i++) {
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
                       nt_window_finest_detail(window, surface), any_block};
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
        field->channel_count > 0 ? 0 : found->bounds[found->program.outputs[0]].slope;
    return (found->gentle && steepest <= MAX_SLOPE * span) ||
           nt_refuse(error, culprit, "slopes could pass 2^60: use %s", remedy);
}

bool nt_field_estimate(const nt_field *field, const nt_window *window, nt_cost *cost,
                       nt_error *error)
{
    analysis found;
    if (!analyse(&found, field, region_of(field->surface, window), error)) {
        return false;
    }
    *cost = found.cost;
    return check_precision(&found, field, error);
}

/* Of a block that lies where the map has this scale. */
static double block_time(const nt_field *field, const nt_window *window, double map_scale, int rows,
                         bool slopes)
{
    const nt_block block = {.projection = nt_tile_projection(field->surface),
                            .resolution = nt_window_resolution(window),
                            .detail = nt_window_detail(window),
                            .rows = {0, rows},
                            .slopes = slopes};
    nt_region region = region_of(field->surface, window);
    region.block = nt_typical_block_of(&block, map_scale, field->time);
    if (!nt_window_is_on_grid(window)) {
        region.block.regular = region.block.on_graticule = false;
        region.block.pitch = nt_window_ground_pitch(window, field->surface, 1);
    }
    analysis found;
    nt_error ignored;
    return analyse(&found, field, region, &ignored) ? found.cost.block_time : 0;
}

/* Blocks lie on a grid of their own, which a window may straddle. */
static int64_t blocks_along(const nt_window *window, int axis)
{
    const int64_t first = nt_window_pixel(window, axis, 0) & (NT_BLOCK - 1);
    return (first + nt_window_pixels(window, axis) + NT_BLOCK - 1) / NT_BLOCK;
}

/* The map's scale in the last block before a tile's middle, coming from the nearer pole. */
static double inner_scale(const nt_window *tile)
{
    const size_t last = (size_t)tile->size - 1;
    const size_t inset = last / 2 > NT_BLOCK ? last / 2 - NT_BLOCK : 0;
    const bool north = nt_window_v(tile, last / 2) < 0.5;
    return nt_window_ground_scale(tile, NT_SPHERE, north ? inset : last - inset);
}

double nt_window_time(const nt_field *field, const nt_window *window, bool slopes)
{
    const int64_t down = blocks_along(window, 1);
    const double blocks = (double)(blocks_along(window, 0) * down);
    const int rows = (int)((nt_window_pixels(window, 1) + down - 1) / down);
    if (field->surface == NT_PLANE) {
        return blocks * block_time(field, window, 1, rows, slopes);
    }
    /* A block computes each octave that shows nearest the pole. This takes the mean of the
     * outermost block, and one at the window's middle. */
    const double outer = nt_window_detail(window) / nt_window_finest_detail(window, NT_SPHERE);
    const double inner = nt_window_is_tile(window) ? inner_scale(window) : window->area.map_scale;
    return blocks *
           (block_time(field, window, outer, rows, slopes) +
            block_time(field, window, inner, rows, slopes)) /
           2;
}

double nt_point_time(const nt_field *field, const nt_window *window)
{
    return block_time(field, window, nt_window_area(window, field->surface).map_scale, 1, true);
}

double nt_typical_slope(const nt_fractal *fractal, double detail)
{
    const nt_warp warp = nt_warp_of_fractal(fractal);
    return nt_fractal_estimate(fractal, detail).typical_slope *
           hypot(1, nt_warp_estimate(&warp).typical_slope);
}
