/* One function for each layer. */
#include "layers.h"
#include "layer_packing.h"
#include "request/parameters.h"
#include "simd/dual.h"

/* A vector of pixels on its way from samples to bytes. */
typedef struct {
    const nt_channel *channels;
    int index;
    float slope_scale;
    packer out;
} spot;

NT_INLINE spot row_start(const nt_brush *brush, nt_canvas canvas, int row)
{
    const size_t done = (size_t)(row - canvas.rows.first);
    return (spot){canvas.samples->channels,
                  row * NT_BLOCK,
                  canvas.slope_scales[done],
                  {canvas.pixels + done * canvas.stride, brush->depth, brush->high_byte_first}};
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_SPOT(at, brush, canvas)                                                   \
    for (int row = canvas.rows.first; row < canvas.rows.end; row++)                    \
        for (spot at = row_start(brush, canvas, row); at.index < (row + 1) * NT_BLOCK; \
             at.index += NT_LANES)
// NOLINTEND(bugprone-macro-parentheses)

/* 0 is h, 1 is dh/du and 2 is dh/dv. */
NT_INLINE nt_floats sample_at(const spot *at, int plane)
{
    return nt_load(&at->channels[plane].at[at->index]);
}

static void paint_height(const nt_brush *brush, nt_canvas canvas)
{
    /* A narrow range would magnify the rounding of its low end to a float, so that is put back. */
    const double *range = brush->spec->range;
    const float low = (float)range[0];
    const float scale = (float)(1 / (range[1] - range[0]));
    const float lost = (float)(low - range[0]) * scale;
    EACH_SPOT(at, brush, canvas) {
        nt_floats h = sample_at(&at, 0);
        if (at.out.depth == 32) {
            put(&at.out, &h, sizeof h);
        } else {
            put_grey(&at.out, (h - low) * scale + lost);
        }
    }
}

typedef struct {
    nt_floats east, south, up;
} normal;

/*  All is scaled down so that no square overflows. */
NT_INLINE normal normal_at(const spot *at)
{
    const float up = 0x1p-24F;
    const float scale = -up * at->slope_scale;
    nt_floats east = scale * sample_at(at, 1);
    nt_floats south = scale * sample_at(at, 2);
    nt_floats unit = 1 / nt_sqrt(east * east + south * south + up * up);
    return (normal){east * unit, south * unit, up * unit};
}

static void paint_normal(const nt_brush *brush, nt_canvas canvas)
{

    const float green_per_south = brush->spec->convention == NT_DIRECTX ? 1 : -1;
    EACH_SPOT(at, brush, canvas) {
        normal n = normal_at(&at);
        const nt_floats xyz[] = {n.east, green_per_south * n.south, n.up};
        if (at.out.depth == 32) {
            put_floats(&at.out, xyz, 3);
        } else {
            put_rgb(&at.out, 0.5F + 0.5F * xyz[0], 0.5F + 0.5F * xyz[1], 0.5F + 0.5F * xyz[2]);
        }
    }
}

static void paint_gradient(const nt_brush *brush, nt_canvas canvas)
{
    const float scale = (float)(0.5 * brush->spec->bump);
    EACH_SPOT(at, brush, canvas) {
        const nt_floats slopes[] = {sample_at(&at, 1), sample_at(&at, 2)};
        if (at.out.depth == 32) {
            put_floats(&at.out, slopes, 2);
        } else {
            put_rgb(&at.out, 0.5F + scale * slopes[0], 0.5F + scale * slopes[1], nt_splat(0.5F));
        }
    }
}

/* Elevation as a 24-bit count of the encoding's steps. It takes doubles to round that exactly. */
static void paint_elevation(const nt_brush *brush, nt_canvas canvas)
{
    const nt_spec *spec = brush->spec;
    const nt_encoding *encoding = &nt_layer_traits_of(spec->layer)->encoding;
    const bool coarse = spec->precision != 0;
    const double unit = coarse ? spec->precision : encoding->step;
    const double low = spec->elevation[0] / unit;
    const double span = (spec->elevation[1] - spec->elevation[0]) / unit;
    const double steps_per_unit = unit / encoding->step;
    const double zero = -encoding->offset / encoding->step;
    EACH_SPOT(at, brush, canvas) {
        nt_wide units = nt_wide_shift(nt_wide_scale(nt_widen(sample_at(&at, 0)), span), low);
        if (coarse) {
            units = nt_wide_scale(nt_wide_round(units), steps_per_unit);
        }
        nt_floats steps = nt_narrow(nt_wide_round(nt_wide_shift(units, zero)));
        nt_words code = (nt_words)NT_CONVERT(nt_ints, nt_clamp(steps, 0, 0xffffff));
        put_rgb_bytes(&at.out, code >> 16, code >> 8 & 0xff, code & 0xff);
    }
}

/* Lambert's law, for a sun 45° above the north-west. */
#define LEVEL_LIGHT 0.70710678F

NT_INLINE nt_floats sunlight(normal n)
{
    return LEVEL_LIGHT * n.up - 0.5F * (n.east + n.south);
}

static void paint_hillshade(const nt_brush *brush, nt_canvas canvas)
{

    EACH_SPOT(at, brush, canvas) {
        put_grey(&at.out, sunlight(normal_at(&at)));
    }
}

NT_INLINE void colour_at(const nt_ramp *ramp, int *last_used, nt_floats metres, nt_floats rgb[3])
{
    int piece = *last_used = nt_lowest_piece(ramp->starts, *last_used, metres);
    for (nt_ints inside = ~(nt_ints){0}; nt_any(inside); inside = metres >= ramp->starts[++piece]) {
        nt_floats rise = metres - ramp->pieces[piece].origin;
        NT_EACH_AXIS(c, 3) {
            nt_floats level = ramp->pieces[piece].rgb[c] + rise * ramp->pieces[piece].per_metre[c];
            rgb[c] = nt_select(inside, level, rgb[c]);
        }
    }
}

/* Level ground shows its colour as it is. Slopes in the sun turn warm, and those in shadow cool, as
 * if lit by the sky. Under the sea, shading is muted. */
static void paint_relief(const nt_brush *brush, nt_canvas canvas)
{
    static const float warmth[] = {1.1F, 1.02F, 0.75F};
    static const float shadow[] = {0.8F, 0.76F, 0.62F};
    const float low = (float)brush->spec->elevation[0];
    const float span = (float)(brush->spec->elevation[1] - brush->spec->elevation[0]);

    int piece = 0;
    EACH_SPOT(at, brush, canvas) {
        nt_floats metres = low + span * sample_at(&at, 0);
        nt_floats rgb[3] = {0};
        colour_at(&brush->ramp, &piece, metres, rgb);
        nt_floats light = nt_max(sunlight(normal_at(&at)), nt_splat(-0.2F)) - LEVEL_LIGHT;
        light *= nt_select(metres < 0, nt_splat(0.5F), nt_splat(1));
        NT_EACH_AXIS(c, 3) {
            nt_floats lit = warmth[c] * (0.75F - 0.5F * rgb[c]);
            rgb[c] += light * nt_select(light > 0, lit, shadow[c] * rgb[c]);
        }
        put_rgb(&at.out, rgb[0], rgb[1], rgb[2]);
    }
}

const nt_layer_table NT_ISA_NAME(nt_layers) = {{
    [NT_LAYER_HEIGHT] = {paint_height, false, 1, 1},
    [NT_LAYER_NORMAL] = {paint_normal, true, 3, 3},
    [NT_LAYER_GRADIENT] = {paint_gradient, true, 3, 2},
    [NT_LAYER_TERRAIN_RGB] = {paint_elevation, false, 3, 0},
    [NT_LAYER_TERRARIUM] = {paint_elevation, false, 3, 0},
    [NT_LAYER_HILLSHADE] = {paint_hillshade, true, 1, 0},
    [NT_LAYER_RELIEF] = {paint_relief, true, 3, 0},
}};
