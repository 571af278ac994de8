/* The nodes by which features act. No file names them: see graph/features.h. */
#include "graph/graph.h"
#include "place_keys.h"
#include "solve/features/features.h"

static const nt_samples *shape(const nt_feature_set *set, const nt_evaluation *node,
                               nt_shaper shaper, nt_samples *out)
{
    const nt_pixels pixels = node->pixels(node);
    nt_shaping block = nt_begin_shaping(&pixels, node->field->seed, out);
    for (const nt_feature *each = set->all.at; each < set->all.at + set->all.count; each++) {
        if (nt_set_holds(set, each) && nt_shaping_needs(&block, each)) {
            nt_shape_block(&block, each, shaper, &node->field->graph->ground.width);
        }
    }
    return block.result;
}

static const nt_samples *shape_ground(const void *settings, const nt_evaluation *node,
                                      nt_samples *out)
{
    return shape(settings, node, nt_shape_ground, out);
}

static const nt_samples *shape_ruggedness(const void *settings, const nt_evaluation *node,
                                          nt_samples *out)
{
    return shape(settings, node, nt_shape_ruggedness, out);
}

/* Nothing changes by more than its whole range within 2^-40 of the map. */
static nt_bounds widened(nt_bounds input, double low, double high)
{
    const nt_bounds own = {fmin(input.low, low), fmax(input.high, high), input.slope};
    return (nt_bounds){own.low, own.high, own.slope + 0x1p40 * (own.high - own.low)};
}

/* Coasts and banks stay within the root of their size, twice over, of their level. */
static nt_bounds bound_height(const nt_feature_set *set, nt_bounds land, bool is_shaped)
{
    double low = 0;
    double high = fmax(land.high, 1);
    for (const nt_feature *each = set->all.at; each < set->all.at + set->all.count; each++) {
        if (nt_set_holds(set, each)) {
            const double spread = is_shaped ? 2 * sqrt(each->size) : 0;
            low = fmin(low, fmin(each->height, -spread));
            high =
                fmax(high + (isnan(each->height) ? each->rise : 0), fmax(each->height, 0) + spread);
        }
    }
    return widened(land, low, high);
}

static nt_bounds bound_ground(const void *settings, const nt_bounds inputs[],
                              const nt_region *region)
{
    (void)region;
    return bound_height(settings, inputs[0], true);
}

static nt_bounds bound_ruggedness(const void *settings, const nt_bounds inputs[],
                                  const nt_region *region)
{
    (void)settings, (void)region;
    return widened(inputs[0], 0, 1);
}

static nt_bounds bound_earthworks(const void *settings, const nt_bounds inputs[],
                                  const nt_region *region)
{
    (void)region;
    return bound_height(settings, inputs[0], false);
}

#define OF_FEATURES .arity = 1, .repeat = nt_never_repeats

const nt_node_kind nt_shaped_ground_kind = {OF_FEATURES, .bounds = bound_ground,
                                            .evaluate = shape_ground};
const nt_node_kind nt_shaped_ruggedness_kind = {OF_FEATURES, .bounds = bound_ruggedness,
                                                .evaluate = shape_ruggedness};
const nt_node_kind nt_earthworks_kind = {OF_FEATURES, .bounds = bound_earthworks,
                                         .solver = &nt_earthworks_solver};
