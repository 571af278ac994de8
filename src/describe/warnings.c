#include "warnings.h"

#include "base/c_locale.h"
#include "base/number.h"
#include "render/painter.h"
#include "request/no_effect.h"
#include "request/spec_steps.h"

#include <math.h>
#include <stdio.h>

#define HEIGHT_RESOLUTION 1e-7

/* Heights run from 0 to 1, so a range this wide was given in some other unit. */
enum { IMPLAUSIBLE_RANGE = 10 };

/* A range that spans fewer would make the rounding of heights look like terrain. */
enum { LEAST_FITTED_STEPS = 1000 };

enum { WARNING_SIZE = 256 };

bool nt_fit_range(const nt_height_stats *heights, double range[2])
{
    const double per_unit = 1e6;
    range[0] = floor(heights->min * per_unit) / per_unit;
    range[1] = ceil(heights->max * per_unit) / per_unit;
    return heights->max - heights->min >= LEAST_FITTED_STEPS * HEIGHT_RESOLUTION;
}

/* The least difference in height that the pixels can show, or 0 if they don't hold heights. */
static double height_step(const nt_spec *spec)
{
    double scale = fabs(nt_painter_of(spec->layer, NT_ISA_BASELINE)->decoding(spec).scale);
    if (nt_spec_layer(spec)->encoding.name != NULL) {
        double metres = spec->elevation[1] - spec->elevation[0];
        return fmax(fmax(scale, spec->precision) / metres, HEIGHT_RESOLUTION);
    }
    if (spec->layer == NT_LAYER_HEIGHT || spec->layer == NT_LAYER_ELEVATION) {
        return fmax(spec->depth == 32 ? 0 : scale, HEIGHT_RESOLUTION);
    }
    return 0;
}

static bool uses_range(const nt_spec *spec)
{
    return nt_why_no_effect(nt_parameter_named("range"), spec) == NULL;
}

static const char *explain_metres_as_range(const nt_spec *spec, const nt_height_stats *heights,
                                           char out[WARNING_SIZE])
{
    NT_USE_C_LOCALE();
    double metres = spec->elevation[1] - spec->elevation[0];
    snprintf(out, WARNING_SIZE,
             "range is in heights from 0 to 1, not in metres, so the tile spans only %.0f of this "
             "encoding's steps; for %g m to %g m, give range=%.6g,%.6g",
             (heights->max - heights->min) / height_step(spec), spec->range[0], spec->range[1],
             (spec->range[0] - spec->elevation[0]) / metres,
             (spec->range[1] - spec->elevation[0]) / metres);
    return out;
}

static bool has_noise(const nt_graph *graph)
{
    bool found = graph == NULL;
    for (int i = 0; !found && i < graph->total; i++) {
        found = graph->nodes[i].kind == NT_NODE_FRACTAL;
    }
    return found;
}

/* Why the tile looks flat or stepped, or NULL. Only the first cause is worth mending. */
static const char *why_flat(const nt_spec *spec, int octaves_used, const nt_height_stats *heights,
                            char out[WARNING_SIZE])
{
    if (spec->field.channel_count > 0) {
        return NULL;
    }
    /* Ground that only touches height 0 is usually a sea, which the author levelled there. */
    if (spec->world != NULL && (heights->max >= 1 || heights->max <= 0)) {
        return "the world's output reaches an end of its elevation, where it is clamped flat; "
               "widen elevation in the world's file";
    }
    if (octaves_used == 0 && heights->min == heights->max && has_noise(spec->field.graph)) {
        return "no octave is coarse enough to show, so the tile is flat; zoom in, or lower the "
               "frequency";
    }
    if (uses_range(spec) && fabs(spec->range[1] - spec->range[0]) >= IMPLAUSIBLE_RANGE) {
        return explain_metres_as_range(spec, heights, out);
    }
    if (nt_window_pixel_count(&spec->window) > 1 &&
        heights->max - heights->min < 4 * height_step(spec)) {
        return "the heights span less than this encoding can show (under 4 steps), so the tile "
               "looks flat or stepped";
    }
    return NULL;
}

/* How `range` cuts the heights off, or NULL. */
static const char *why_clipped(const nt_spec *spec, const nt_height_stats *heights,
                               char out[WARNING_SIZE])
{
    const char *clipped = spec->field.channel_count > 0
                              ? "some values lie outside range, and are clipped"
                              : "some heights lie outside range, and are clipped";
    if (!uses_range(spec) || (heights->min >= fmin(spec->range[0], spec->range[1]) &&
                              heights->max <= fmax(spec->range[0], spec->range[1]))) {
        return NULL;
    }
    double fit[2];
    if (!nt_fit_range(heights, fit)) {
        return clipped;
    }
    snprintf(out, WARNING_SIZE, "%s; range=%s,%s holds them all", clipped, NT_NUMBER(fit[0]),
             NT_NUMBER(fit[1]));
    return out;
}

void nt_warn_of_heights(const nt_spec *spec, int octaves_used, const nt_height_stats *heights,
                        void (*warn)(void *context, const char *warning), void *context)
{
    const char *warnings[] = {why_flat(spec, octaves_used, heights, (char[WARNING_SIZE]){0}),
                              why_clipped(spec, heights, (char[WARNING_SIZE]){0})};
    for (size_t i = 0; i < NT_COUNT(warnings); i++) {
        if (warnings[i] != NULL) {
            warn(context, warnings[i]);
        }
    }
}
