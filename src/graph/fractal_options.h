/* A fractal's options, which URLs and world files both spell. */
#ifndef NOISETILE_GRAPH_FRACTAL_OPTIONS_H
#define NOISETILE_GRAPH_FRACTAL_OPTIONS_H

#include "base/option.h"
#include "capacity.h"
#include "noise/noise.h"

/* The keys that fractals and warps share. */
typedef struct {
    double wavelength; /* or 0 */
    int64_t seed;
    bool has_seed;
    uint64_t stream;
} nt_lattice_keys;

#define NT_MAX_SEED 999999999999999

// clang-format off
#define NT_WAVELENGTH_OPTION(offset)                                                         \
    {"wavelength", NULL, NT_OPTION_NUMBER, NT_MIN_GAP, NT_MAX_VALUE, NULL, "",               \
     "The first octave's cells in metres, in place of frequency, which is then width / "     \
     "wavelength.", offset}

/* The options of a record that has its nt_lattice_keys as `keys`. */
#define NT_LATTICE_OPTIONS(record)                                                           \
    NT_WAVELENGTH_OPTION(offsetof(record, keys.wavelength)),                                 \
    {"seed", NULL, NT_OPTION_INTEGER, -NT_MAX_SEED, NT_MAX_SEED, NULL, "",                   \
     "A seed of its own, whatever the request's, so that it stays put.",                     \
     offsetof(record, keys.seed)}
// clang-format on

/* A fractal node's settings. */
typedef struct {
    nt_fractal fractal; /* first, so that the options of URLs also fit a bare nt_fractal */
    double range[2];    /* the values at h = 0 and h = 1 */
    nt_lattice_keys keys;
} nt_fractal_settings;

/* URLs take the options before the ones that only world files may set. */
enum { NT_FRACTAL_URL_OPTIONS = 12, NT_FRACTAL_OPTIONS = 19 };
extern const nt_option nt_fractal_options[NT_FRACTAL_OPTIONS];
extern const nt_choice nt_repeat_choices[];

/* Checks how the options, each within its own bounds, go together. */
bool nt_fractal_check(const nt_fractal *fractal, nt_error *error);

/* Sets `frequency` from a wavelength, unless that is 0. Refuses both together. */
bool nt_apply_wavelength(double wavelength, double width, bool has_frequency, double *frequency,
                         nt_error *error);

/* Refuses a repeating lattice whose `name`, frequency or lacunarity, is not whole. */
bool nt_repeat_check(nt_repeat repeat, const char *name, double value, nt_error *error);

/* What a fractal's own `warp` stands for. */
static inline nt_warp nt_warp_of_fractal(const nt_fractal *fractal)
{
    return (nt_warp){fractal->warp / fractal->frequency, fractal->frequency, 1};
}

#endif
