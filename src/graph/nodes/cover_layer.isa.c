/* Lays one layer of a cover over those below it. Their three channels are red, green and blue, or
 * else the first is the number of the kind or layer on top. */
#include "graph/cover.h"
#include "noise/lattice_hash.h"
#include "pointwise.h"

#include <float.h>

enum { BELOW, WHERE, GRAIN, DEPTH = GRAIN };

static nt_bounds bounds(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)settings, (void)inputs, (void)region;
    return (nt_bounds){0, NT_COLOUR_TABLE_SIZE, 0};
}

NT_INLINE nt_floats load(const nt_samples *samples, int channel, int pixel)
{
    return nt_load(&samples->channels[channel].at[pixel]);
}

/* `below` is NULL where it is hidden throughout. */
NT_INLINE void lay(nt_samples *out, const nt_samples *below, int channel, int pixel,
                   nt_floats share, nt_floats value)
{
    nt_store(&out->channels[channel].at[pixel],
             below == NULL ? value : (1 - share) * load(below, channel, pixel) + share * value);
}

/* From 0 to 1: a number for each place and layer. The low bits of a scattered place are random. */
NT_INLINE nt_floats lots_at(const nt_ground_points *points, int pixel, uint32_t layer)
{
    const nt_wide x = nt_load_wide(&points->position[0][pixel]);
    const nt_wide y = nt_load_wide(&points->position[1][pixel]);
    const nt_words across = nt_low_words((nt_longs)x.half[0], (nt_longs)x.half[1]);
    const nt_words down = nt_low_words((nt_longs)y.half[0], (nt_longs)y.half[1]);
    return as_fraction(scramble(scramble(across + layer) + down));
}

/* What is left to paint on the ground, once things have hidden their part of it. At random, things
 * with `crowding` times the ground's area leave exp(-crowding) of it; this is near enough. */
NT_INLINE nt_floats share_beneath(nt_floats share, const nt_scatter *scatter, float fade)
{
    const float ratio = (float)(scatter->size / scatter->spacing);
    const nt_floats crowding = share * ((float)M_PI_4 * ratio * ratio);
    const nt_floats open = 1 / (1 + crowding * (1 + 0.75F * crowding));
    return nt_max(1 - (1 - share) / (1 - fade * (1 - open)), nt_splat(0));
}

static const nt_samples *evaluate_layer(const void *settings, const nt_evaluation *node,
                                        nt_samples *out)
{
    const nt_cover_layer layer = *(const nt_cover_layer *)settings;
    const nt_span rows = node->block->rows;
    const nt_samples *where = node->input(node, WHERE);
    if (stays_within(where->channels, rows, -INFINITY, 0)) {
        return node->input(node, BELOW);
    }
    const nt_samples *below =
        stays_within(where->channels, rows, 1, INFINITY) ? NULL : node->input(node, BELOW);
    if (node->field->cover != NT_COVER_COLOURS) {
        const bool by_lot = node->field->cover == NT_COVER_LOTS;
        NT_EACH_VECTOR(pixel, rows) {
            const nt_floats least =
                by_lot ? 1 - lots_at(node->block->points, pixel, layer.number) : nt_splat(0.5F);
            lay(out, below, 0, pixel, nt_where(load(where, 0, pixel) >= least, nt_splat(1)),
                nt_splat((float)(by_lot ? layer.number : layer.kind)));
        }
        return out;
    }
    const nt_samples *grain = node->input(node, GRAIN);
    const float fade = nt_scatter_fade(&layer.scatter, node->field->pitch);
    NT_EACH_VECTOR(pixel, rows) {
        nt_floats share = nt_clamp(load(where, 0, pixel), 0, 1);
        share = fade > 0 ? share_beneath(share, &layer.scatter, fade) : share;
        const nt_floats light = (1 + (float)layer.texture * load(grain, 0, pixel)) * (1.0F / 255);
        NT_EACH_AXIS(c, 3) {
            lay(out, below, c, pixel, share, (float)layer.rgb[c] * light);
        }
    }
    return out;
}

/* The bed shows through the first few metres, and then the water darkens down the shelf. */
NT_INLINE nt_floats sea_colour(nt_floats depth, int channel)
{
    static const float shore[] = {0.27F, 0.52F, 0.53F};
    static const float shelf[] = {0.07F, 0.26F, 0.41F};
    static const float abyss[] = {0.025F, 0.09F, 0.24F};
    return abyss[channel] + (shelf[channel] - abyss[channel]) * 700 / (700 + depth) +
           (shore[channel] - shelf[channel]) * 9 / (9 + depth);
}

/* Its second input is the ground in metres. */
static const nt_samples *evaluate_sea(const void *settings, const nt_evaluation *node,
                                      nt_samples *out)
{
    (void)settings;
    const nt_span rows = node->block->rows;
    const nt_samples *ground = node->input(node, WHERE);
    if (stays_within(ground->channels, rows, 0, INFINITY)) {
        return node->input(node, BELOW);
    }
    const nt_samples *below =
        stays_within(ground->channels, rows, -INFINITY, -FLT_MIN) ? NULL : node->input(node, BELOW);
    NT_EACH_VECTOR(pixel, rows) {
        const nt_floats depth = nt_max(-load(ground, 0, pixel), nt_splat(0));
        const nt_floats share = nt_where(depth > 0, nt_splat(1));
        if (node->field->cover != NT_COVER_COLOURS) {
            lay(out, below, 0, pixel, share, nt_splat(NT_KIND_SEA));
            continue;
        }
        NT_EACH_AXIS(c, 3) {
            lay(out, below, c, pixel, share, sea_colour(depth, c));
        }
    }
    return out;
}

/* Its third input is the depth in metres. A narrow stream has none at most of the pixels that show
 * it, so the bed shows only as the water fills the second half of a pixel. */
static const nt_samples *evaluate_fresh_water(const void *settings, const nt_evaluation *node,
                                              nt_samples *out)
{
    static const float bed[] = {0.38F, 0.5F, 0.46F};
    const float murk = 0.7F; /* the depth that hides half of the bed */
    const nt_cover_layer *water = settings;
    const nt_span rows = node->block->rows;
    const nt_samples *where = node->input(node, WHERE);
    if (node->field->cover != NT_COVER_COLOURS ||
        stays_within(where->channels, rows, -INFINITY, 0)) {
        return evaluate_layer(settings, node, out);
    }
    const nt_samples *below =
        stays_within(where->channels, rows, 1, INFINITY) ? NULL : node->input(node, BELOW);
    const nt_samples *depth =
        stays_within(where->channels, rows, -INFINITY, 0.5F) ? where : node->input(node, DEPTH);
    NT_EACH_VECTOR(pixel, rows) {
        const nt_floats share = nt_clamp(load(where, 0, pixel), 0, 1);
        const nt_floats clear =
            nt_max(2 * share - 1, nt_splat(0)) * murk / (murk + load(depth, 0, pixel));
        NT_EACH_AXIS(c, 3) {
            const float deep = (float)water->rgb[c] * (1.0F / 255);
            lay(out, below, c, pixel, share, deep + (bed[c] - deep) * clear);
        }
    }
    return out;
}

static nt_repeat repeat(const void *settings)
{
    return ((const nt_cover_layer *)settings)->scatter.size > 0 ? NT_REPEAT_NONE : NT_REPEAT_XY;
}

const nt_node_kind NT_ISA_NAME(nt_cover_layer_kind) = {
    .arity = 3, .bounds = bounds, .repeat = repeat, .evaluate = evaluate_layer};
const nt_node_kind NT_ISA_NAME(nt_fresh_water_kind) = {
    .arity = 3, .bounds = bounds, .evaluate = evaluate_fresh_water};
const nt_node_kind NT_ISA_NAME(nt_sea_kind) = {
    .arity = 2, .bounds = bounds, .evaluate = evaluate_sea};
