/* Natural colour: the colours of the world's cover, under its scattered things, with hill shading.
 */
#include "graph/cover.h"
#include "lighting.h"
#include "render/shading.h"
#include "simd/dual.h"

/* A valley's sides hide some of the sky: at most this share of the light, and half of that at a
 * depth of these metres. */
#define MOST_HIDDEN 0.3F
#define DEEP_VALLEY 900.0F

/* Level ground shows its colour as it is, and so does water. Shadows are lit by a blue sky, and by
 * bright ground, and the brightest slopes ease towards white. */
static void paint(const nt_spec *spec, nt_canvas canvas)
{
    static const float skylight[] = {0.3F, 0.35F, 0.45F};
    const nt_graph *graph = spec->field.graph;
    const double *range = graph->output_range;
    const float sea_level =
        graph->cover->has_water ? (float)(range[0] / (range[0] - range[1])) : -INFINITY;
    const nt_channel *water = canvas.samples[NT_OUTPUT_WATER]->channels;
    const nt_channel *colours = canvas.samples[NT_OUTPUT_COVER]->channels;
    const nt_samples *incision = canvas.samples[NT_OUTPUT_INCISION];
    const nt_overlay *things = canvas.overlay;
    EACH_PIXEL_VECTOR(at, spec, canvas) {
        const nt_floats dry =
            nt_where(sample_at(&at, 0) >= sea_level, 1 - nt_load(&water->at[at.index]));
        nt_floats sun =
            dry * (nt_max(sunlight(normal_at(&at)), nt_splat(0)) * (1 / LEVEL_LIGHT) - 1);
        if (things != NULL) {
            sun = (1 + sun) * nt_load(&things->sun.at[at.index]) +
                  nt_load(&things->own_sun.at[at.index]) - 1;
        }
        if (incision != NULL) {
            const nt_floats depth =
                dry * nt_max(nt_load(&incision->channels[0].at[at.index]), nt_splat(0));
            sun -= (1 + sun) * MOST_HIDDEN * depth / (depth + DEEP_VALLEY);
        }
        nt_floats rgb[3];
        NT_EACH_AXIS(c, 3) {
            nt_floats colour = nt_load(&colours[c].at[at.index]);
            if (things != NULL) {
                colour = colour * nt_load(&things->open.at[at.index]) +
                         nt_load(&things->colours[c].at[at.index]);
            }
            const nt_floats room =
                nt_select(sun > 0, 1.5F * (1 - colour), 1 - 0.4F * colour * colour);
            rgb[c] = colour * (1 + sun * room * (1 - skylight[c]));
        }
        put_rgb(&at.out, rgb[0], rgb[1], rgb[2]);
    }
}

const nt_painter NT_ISA_NAME(nt_satellite_painter) = {paint, nt_decode_colours,
                                                      nt_shaded_slope_scale};
