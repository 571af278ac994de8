#include "lattice.h"

static bool parse(void *settings, const nt_node_text *text, nt_error *error)
{
    nt_fractal_settings *own = settings;
    return nt_parse_lattice(&own->keys, text, &own->fractal.frequency, error) &&
           nt_fractal_check(&own->fractal, error);
}

static nt_bounds bounds(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)inputs;
    const nt_fractal_settings *own = settings;
    const double slope = nt_fractal_estimate(&own->fractal, region->detail).slope_bound;
    return nt_bounds_around(own->range, 2,
                            slope * region->stretch * fabs(own->range[1] - own->range[0]));
}

static void cost(const void *settings, const nt_region *region, nt_cost *total)
{
    const nt_fractal_settings *own = settings;
    const nt_noise_estimate estimate = nt_fractal_estimate(&own->fractal, region->detail);
    nt_count_octaves(estimate, own->fractal.repeat, region, total);
    total->cellular_octaves += own->fractal.type == NT_CELLULAR ? estimate.octaves : 0;
}

static nt_repeat repeat(const void *settings)
{
    const nt_fractal_settings *own = settings;
    return own->fractal.repeat;
}

static const nt_samples *evaluate(const void *settings, const nt_evaluation *node, nt_samples *out)
{
    const nt_fractal_settings *own = settings;
    const nt_source source = nt_source_of(node->field, &own->keys);
    nt_fractal_sample(&own->fractal, &source, own->range, node->locate(node)->positions,
                      node->scratch, out);
    return out;
}

static bool opens_space(const void *settings)
{
    const nt_fractal_settings *own = settings;
    return own->fractal.warp > 0;
}

static nt_region bound_space(const void *settings, const nt_region *parent, nt_cost *total)
{
    const nt_fractal_settings *own = settings;
    const nt_warp warp = nt_warp_of_fractal(&own->fractal);
    return nt_bound_warp(&warp, own->fractal.repeat, parent, total);
}

static void move(const void *settings, const nt_field *field, const nt_located *parent,
                 nt_located *moved)
{
    const nt_fractal_settings *own = settings;
    const nt_warp warp = nt_warp_of_fractal(&own->fractal);
    const nt_source source = nt_source_of(field, &own->keys);
    nt_positions_warp(moved->positions, parent->positions, &warp, own->fractal.repeat, &source);
}

const nt_node_kind nt_fractal_kind = {
    .key = "type",
    .help = "Fractal noise.",
    .keys = {NT_OPTIONS(nt_fractal_options)},
    .settings_size = sizeof(nt_fractal_settings),
    .parse = parse,
    .cost = cost,
    .repeat = repeat,
    .bounds = bounds,
    .evaluate = evaluate,
    .opens_space = opens_space,
    .bound_space = bound_space,
    .move = move,
};
