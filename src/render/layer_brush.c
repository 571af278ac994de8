/* The colours and the strength of shading that a spec asks for. */
#include "layers.h"
#include "render.h"

#include <math.h>

/* A plain fractal is drawn as high as gives it this typical slope, about 27°. */
#define TYPICAL_SHADED_SLOPE 0.5

/* Seen from afar, real ground flattens, since wide pixels average its slopes away. For each zoom
 * out, a world is drawn 2 to this power higher. */
#define EXAGGERATION_PER_ZOOM 0.4

/* Depths darken from a pale shelf. Land climbs from green through tan to bare rock and snow,
 * growing lighter, so that height reads even without shading. */
static const nt_palette default_palette = {13,
                                           {
                                               {-6000, {0x10, 0x2a, 0x52}},
                                               {-2500, {0x1f, 0x52, 0x88}},
                                               {-700, {0x3b, 0x80, 0xb2}},
                                               {-150, {0x6c, 0xb0, 0xcf}},
                                               {0, {0xa3, 0xd5, 0xdf}},
                                               {0, {0x5e, 0x93, 0x62}},
                                               {300, {0x7b, 0xa5, 0x68}},
                                               {800, {0xa9, 0xb9, 0x7b}},
                                               {1400, {0xcd, 0xc3, 0x8e}},
                                               {2100, {0xbf, 0x9f, 0x76}},
                                               {2800, {0xa5, 0x8a, 0x77}},
                                               {3400, {0xb9, 0xb0, 0xab}},
                                               {4100, {0xf7, 0xf7, 0xf9}},
                                           }};

const nt_palette *nt_spec_palette(const nt_spec *spec)
{
    const nt_world *world = spec->field.world;
    return world != NULL && world->palette.count != 0 ? &world->palette : &default_palette;
}

static void lay_ramp(nt_ramp *ramp, const nt_palette *palette)
{
    *ramp = (nt_ramp){.starts[0] = -INFINITY};
    ramp->starts[palette->count + 1] = INFINITY;
    for (size_t i = 0; i < palette->count; i++) {
        size_t next = i + 1 < palette->count ? i + 1 : i;
        float start = (float)palette->stops[i].metres;
        float width = (float)palette->stops[next].metres - start;
        ramp->starts[i + 1] = ramp->pieces[i + 1].origin = start;
        for (int c = 0; c < 3; c++) {
            float change = (float)(palette->stops[next].rgb[c] - palette->stops[i].rgb[c]) / 255;
            ramp->pieces[0].rgb[c] = (float)palette->stops[0].rgb[c] / 255;
            ramp->pieces[i + 1].rgb[c] = (float)palette->stops[i].rgb[c] / 255;
            ramp->pieces[i + 1].per_metre[c] = width > 1e-6F ? change / width : 0;
        }
    }
}

/* The height of h = 1, in world units. */
static double true_height(const double elevation[2])
{
    return (elevation[1] - elevation[0]) / NT_EQUATOR_METRES;
}

/* How high shading draws h = 1, in world units, where the ground has this scale. */
static double shading_height(const nt_spec *spec, double ground_scale)
{
    const nt_world *world = spec->field.world;
    const double resolution = nt_window_resolution(&spec->window) / ground_scale;
    if (world != NULL) {
        double zooms_out = fmax(world->true_slope_zoom - log2(resolution / 256), 0);
        return spec->exaggeration * true_height(world->elevation) *
               exp2(EXAGGERATION_PER_ZOOM * zooms_out);
    }
    /* A first octave that is still fading in is drawn as faint as it is. */
    const nt_fractal *fractal = &spec->field.fractal;
    double slope =
        nt_typical_slope(fractal, fmax(resolution, NT_FULL_CELL_PIXELS * fractal->frequency));
    return slope > 0 ? spec->exaggeration * TYPICAL_SHADED_SLOPE / slope : 0;
}

double nt_spec_vertical_scale(const nt_spec *spec)
{
    double middle = nt_window_v(&spec->window, (size_t)spec->window.size / 2);
    return shading_height(spec, nt_tile_projection(spec->field.surface)->ground_scale(middle)) /
           true_height(spec->elevation);
}

void nt_brush_init(nt_brush *brush, const nt_spec *spec)
{
    brush->spec = spec;
    brush->depth = spec->depth;
    brush->high_byte_first = spec->format == NT_FORMAT_PNG;

    if (spec->layer == NT_LAYER_RELIEF) {
        lay_ramp(&brush->ramp, nt_spec_palette(spec));
    }
}

double nt_slope_scale(const nt_spec *spec, double v)
{
    const bool shaded = spec->layer == NT_LAYER_HILLSHADE || spec->layer == NT_LAYER_RELIEF;
    const double ground_scale = nt_tile_projection(spec->field.surface)->ground_scale(v);
    return (shaded ? shading_height(spec, ground_scale) : spec->bump) / ground_scale;
}
