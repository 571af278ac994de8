/* A fractal's options, which URLs and world files both spell. */
#ifndef NOISETILE_GRAPH_FRACTAL_OPTIONS_H
#define NOISETILE_GRAPH_FRACTAL_OPTIONS_H

#include "base/option.h"
#include "noise/noise.h"

/* A fractal node's settings. */
typedef struct {
    nt_fractal fractal; /* first, so that the options of URLs also fit a bare nt_fractal */
    double range[2];    /* the values at h = 0 and h = 1 */
    uint64_t stream;
} nt_fractal_settings;

/* URLs take the options before the ones that only world files may set. */
enum { NT_FRACTAL_URL_OPTIONS = 11, NT_FRACTAL_OPTIONS = 16 };
extern const nt_option nt_fractal_options[NT_FRACTAL_OPTIONS];
extern const nt_choice nt_repeat_choices[];

/* Checks how the options, each within its own bounds, go together. */
bool nt_fractal_check(const nt_fractal *fractal, nt_error *error);

/* Refuses a repeating lattice whose `name`, frequency or lacunarity, is not whole. */
bool nt_repeat_check(nt_repeat repeat, const char *name, double value, nt_error *error);

/* What a fractal's own `warp` stands for. */
static inline nt_warp nt_warp_of_fractal(const nt_fractal *fractal)
{
    return (nt_warp){fractal->warp / fractal->frequency, fractal->frequency, 1};
}

#endif
