/* A picture as a cubic B-spline, whose slope and curvature are continuous, and which never
 * overshoots. From afar it blends two of the picture's smaller levels.
 * A region is the same, of a picture that was decoded into distances. */
#include "image.h"
#include "base/colour.h"
#include "place.h"

/* Beyond its picture, a region falls by the distance from it, up to this many world units. */
#define FARTHEST_BEYOND 1.0

/* ---- Bounds and cost ---- */

/* From the picture's least value to its greatest. */
static double rise_of(const nt_image_node *own)
{
    const double *values = own->picture->facts.range;
    return fabs(own->range[1] - own->range[0]) * (values[1] - values[0]);
}

/* Along each axis, that rise takes at least one of the picture's pixels. */
static nt_bounds bounds(const void *settings, const nt_bounds inputs[], const nt_region *region)
{
    (void)inputs;
    const nt_image_node *own = settings;
    const double *values = own->picture->facts.range;
    const double ends[] = {nt_image_value(own, values[0]), nt_image_value(own, values[1])};
    nt_bounds found = nt_bounds_around(ends, 2, M_SQRT2 * rise_of(own) * own->density);
    if (own->decoding == NT_DECODE_REGION) {
        found.low -= FARTHEST_BEYOND * own->metres;
        found.slope += own->metres;
    }
    found.slope *= fmax(region->stretch, 1);
    return found;
}

/* ---- Evaluating ---- */

/* Where pixels lie along an axis: 0 at the picture's left or top edge, and 1 at the other. */
NT_INLINE nt_precise fraction_along(const nt_image_node *own, const place_reader *places, int axis,
                                    int pixel, int axes)
{
    nt_precise x = own->in_degrees ? degrees_along(places, axis, pixel, axes)
                                   : map_along(places, axis, pixel, axes);
    x.value -= own->centre[axis];
    if (own->lap > 0 && axis == 0) {
        x.value -= own->lap * nt_round_doubles(x.value / own->lap);
    }
    return nt_precise_affine(x, 1 / own->span[axis], 0.5);
}

/* The four pixels that a point lies among, along one axis. The weights of all four sum to 1, and
 * their rates to 0, so the second's are left out. */
typedef struct {
    nt_doubles second; /* its index */
    nt_doubles weights[3], rates[3];
} spline_basis;

/* The spline is level well before the margin ends, so to stop there changes nothing. */
NT_INLINE spline_basis basis_at(nt_doubles fraction, int size)
{
    const double overhang = NT_PICTURE_MARGIN - 3;
    const nt_doubles x = nt_clamp_doubles(fraction * size - 0.5, -overhang, size - 1 + overhang);
    const nt_doubles second = nt_round_doubles(x - 0.5);
    const nt_doubles t = x - second;
    const nt_doubles s = 1 - t;
    return (spline_basis){
        second,
        {s * s * s * (1.0 / 6), 2.0 / 3 + s * s * (0.5 * s - 1), t * t * t * (1.0 / 6)},
        {-0.5 * s * s, s * (2 - 1.5 * s), 0.5 * t * t}};
}

/* It sums differences from the second value, so that level ground is exactly level. */
NT_INLINE nt_doubles weigh(const nt_doubles weights[3], const nt_doubles values[4])
{
    return weights[0] * (values[0] - values[1]) + weights[1] * (values[2] - values[1]) +
           weights[2] * (values[3] - values[1]);
}

/* Each lane's four floats, from `from[first]` on. */
NT_INLINE void gather_fours(const float *from, nt_doubles first, nt_doubles fours[4])
{
    NT_EACH_AXIS(i, 4) {
        nt_half_floats gathered = {0};
        NT_UNROLL
        for (int lane = 0; lane < NT_LANES / 2; lane++) {
            gathered[lane] = from[(ptrdiff_t)first[lane] + i];
        }
        fours[i] = NT_CONVERT(nt_doubles, gathered);
    }
}

NT_INLINE nt_precise grey_at(const nt_picture_level *level, nt_precise x, nt_precise y)
{
    const spline_basis across = basis_at(x.value, level->size[0]);
    const spline_basis down = basis_at(y.value, level->size[1]);
    const nt_doubles corner = (down.second - 1) * (double)level->stride + (across.second - 1);
    nt_doubles rows[4], row_rates[4];
    NT_EACH_AXIS(row, 4) {
        nt_doubles greys[4];
        gather_fours(level->greys + row * level->stride, corner, greys);
        rows[row] = greys[1] + weigh(across.weights, greys);
        row_rates[row] = weigh(across.rates, greys);
    }
    return nt_precise_chain2(x, y, rows[1] + weigh(down.weights, rows),
                             (row_rates[1] + weigh(down.weights, row_rates)) * level->size[0],
                             weigh(down.rates, rows) * level->size[1]);
}

/* Where a view lies among the picture's levels: at the one whose pixels are just finer than its
 * own, and part of the way to the next. */
NT_INLINE nt_doubles depth_of(const nt_image_node *own, nt_doubles detail)
{
    const nt_longs coarseness = (nt_longs)nt_at_least(own->density / detail, 1);
    const nt_doubles rounder = nt_splat_doubles(NT_DOUBLE_ROUNDER);
    const nt_longs doublings = (coarseness >> NT_MANTISSA_BITS) - NT_EXPONENT_BIAS;
    const nt_doubles mantissa = (nt_doubles)(coarseness - (doublings << NT_MANTISSA_BITS));
    return nt_clamp_doubles(((nt_doubles)((nt_longs)rounder + doublings) - rounder) +
                                (mantissa - 1),
                            0, own->picture->level_count - 1);
}

/* How far a point lies past either edge along an axis, with a sign, in world units. */
NT_INLINE nt_precise overhang_of(nt_precise fraction, double extent)
{
    const nt_doubles scale = nt_splat_doubles(extent);
    return nt_precise_mix(scale, fraction, -scale, nt_precise_clamp(fraction, 0, 1));
}

/* A level's weight falls from 1 at its own depth to 0 at its neighbours'. */
NT_INLINE nt_precise value_at(const nt_image_node *own, const place_reader *places, int pixel,
                              int axes)
{
    const nt_precise x = fraction_along(own, places, 0, pixel, axes);
    const nt_precise y = fraction_along(own, places, 1, pixel, axes);
    const nt_doubles depth = depth_of(own, detail_at(places->positions.detail, pixel));
    int level = (int)depth[0];
    while (nt_any((nt_ints)(depth < (double)level))) {
        level--;
    }
    nt_precise grey = {0};
    for (; nt_any((nt_ints)(depth > level - 1.0)); level++) {
        grey = nt_precise_mix(nt_splat_doubles(1), grey,
                              nt_at_least(1 - nt_abs_doubles(depth - (double)level), 0),
                              grey_at(&own->picture->levels[level], x, y));
    }
    const nt_precise value = nt_precise_affine(grey, own->range[1] - own->range[0], own->range[0]);
    if (own->decoding != NT_DECODE_REGION) {
        return value;
    }
    const nt_precise beyond =
        nt_precise_hypot(overhang_of(x, own->extent[0]), overhang_of(y, own->extent[1]));
    return nt_precise_mix(nt_splat_doubles(1), value, nt_splat_doubles(-own->metres),
                          nt_precise_clamp(beyond, 0, FARTHEST_BEYOND));
}

static const nt_samples *evaluate(const void *settings, const nt_evaluation *node, nt_samples *out)
{
    const nt_image_node *own = settings;
    const place_reader places = read_places(node);
    const double steepest = STEEPEST_STRETCH * own->density * rise_of(own);
    FILL_PRECISELY(out, node->block, value_at(own, &places, pixel, axes), steepest);
    return out;
}

/* ---- The kinds ---- */

static const nt_choice encodings[] = {
    {"terrain-rgb", NT_DECODE_TERRAIN_RGB}, {"terrarium", NT_DECODE_TERRARIUM}, {0}};

static const nt_option options[] = {
    {"range", NULL, NT_OPTION_PAIR, NT_ANY_NUMBER, NULL, "0,1",
     "The node's value where the picture is black, and where it is white. For a GeoTIFF or an "
     "encoding: where the file has 0, and where it has 1.",
     offsetof(nt_image_node, range)},
    {"encoding", NULL, NT_OPTION_CHOICE, 0, 0, encodings, "",
     "How a PNG's colours stand for metres.", offsetof(nt_image_node, decoding)},
};

#define FILE_SCHEMA "{\"type\": \"string\", \"minLength\": 1}"
#define BOUNDS_KEY                                                                                 \
    {                                                                                              \
        "bounds",                                                                                  \
            "Where it lies: [left, top, right, bottom] in metres, or [west, south, east, north] "  \
            "in "                                                                                  \
            "degrees on the sphere. By default, everywhere.",                                      \
            .schema = "{\"type\": \"array\", \"items\": {\"type\": \"number\"}, \"minItems\": 4, " \
                      "\"maxItems\": 4}"                                                           \
    }

const nt_node_kind NT_ISA_NAME(nt_image_kind) = {
    .key = "image",
    .help = "A picture's brightness, or an elevation file's metres, smoothly interpolated.",
    .keys = {NT_OPTIONS(options),
             .others = {{"image", "A PNG or a GeoTIFF in the world's folder, or below it.",
                         .schema = FILE_SCHEMA},
                        BOUNDS_KEY}},
    .settings_size = sizeof(nt_image_node),
    .parse = nt_parse_image,
    .repeat = nt_never_repeats,
    .bounds = bounds,
    .evaluate = evaluate,
};

const nt_node_kind NT_ISA_NAME(nt_region_kind) = {
    .key = "region",
    .help = "Metres inside the edge of the area that is painted one colour; negative outside.",
    .keys.others = {{"region", "A PNG in the world's folder, or below it.", .schema = FILE_SCHEMA},
                    {"colour", "The area's colour.", .schema = NT_COLOUR_SCHEMA},
                    {"except", "In place of colour: the area is all that has another colour.",
                     .schema = NT_COLOUR_SCHEMA},
                    BOUNDS_KEY},
    .settings_size = sizeof(nt_image_node),
    .parse = nt_parse_region,
    .repeat = nt_never_repeats,
    .bounds = bounds,
    .evaluate = evaluate,
};
