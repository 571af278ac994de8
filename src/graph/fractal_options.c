#include "fractal_options.h"
#include "base/number.h"
#include "capacity.h"

#include <math.h>

static const nt_choice types[] = {
    {"value", NT_VALUE},
    {"perlin", NT_PERLIN},
    {"simplex", NT_SIMPLEX},
    {"cellular", NT_CELLULAR},
    {0},
};
static const nt_choice smoothings[] = {
    {"step", NT_STEP},
    {"0", NT_STEP},
    {"linear", NT_LINEAR},
    {"1", NT_LINEAR},
    {"smooth", NT_SMOOTH},
    {"2", NT_SMOOTH},
    {"smoothstep", NT_SMOOTH},
    {"smoother", NT_SMOOTHER},
    {"3", NT_SMOOTHER},
    {"smootherstep", NT_SMOOTHER},
    {0},
};
static const nt_choice shapes[] = {
    {"fbm", NT_FBM}, {"ridged", NT_RIDGED}, {"billow", NT_BILLOW}, {"hybrid", NT_HYBRID}, {0},
};
static const nt_choice octave_words[] = {{"auto", NT_OCTAVES_AUTO}, {0}};
static const nt_choice no_limit[] = {{"none", 0}, {0}};
static const nt_choice gradient_lengths[] = {
    {"unit", NT_GRADIENTS_UNIT}, {"varied", NT_GRADIENTS_VARIED}, {0}};

static const nt_choice cell_measures[] = {
    {"nearest", NT_CELL_NEAREST}, {"edge", NT_CELL_EDGE}, {"id", NT_CELL_ID}, {0}};

const nt_choice nt_repeat_choices[] = {
    {"none", NT_REPEAT_NONE}, {"x", NT_REPEAT_X}, {"xy", NT_REPEAT_XY}, {0}};

#define AT(member) offsetof(nt_fractal, member)

const nt_option nt_fractal_options[NT_FRACTAL_OPTIONS] = {
    {"type", NULL, NT_OPTION_CHOICE, 0, 0, types, "perlin", "The kind of noise.", AT(type)},
    {"frequency", NULL, NT_OPTION_NUMBER, NT_MIN_FREQUENCY, NT_MAX_FREQUENCY, NULL, "4",
     "Cells of the first octave across the map.", AT(frequency)},
    {"octaves", NULL, NT_OPTION_INTEGER, 1, 32, octave_words, "auto",
     "Layers of ever finer noise. With auto, as many as the pixels can show.", AT(octaves)},
    {"lacunarity", NULL, NT_OPTION_NUMBER, 1.5, 4, NULL, "2",
     "How much finer each octave is than the last.", AT(lacunarity)},
    {"gain", "persistence", NT_OPTION_NUMBER, 0, 1, NULL, "0.5",
     "Each octave's height, as a share of the last one's. At most 0.95 with octaves=auto.",
     AT(gain)},
    {"smoothing", "smoothness", NT_OPTION_CHOICE, 0, 0, smoothings, "smoother",
     "How neighbouring lattice points blend. Only smoother leaves no creases in normals.",
     AT(smoothing)},
    {"gradients", NULL, NT_OPTION_CHOICE, 0, 0, gradient_lengths, "unit",
     "The length of the lattice's gradients. Varied lengths make the grid harder to see.",
     AT(gradients)},
    {"value_mix", NULL, NT_OPTION_NUMBER, 0, 1, NULL, "0",
     "The share of value noise mixed in, which hides the zero at each lattice point.",
     AT(value_mix)},
    {"cell", NULL, NT_OPTION_CHOICE, 0, 0, cell_measures, "nearest",
     "What cellular noise measures: the distance to the nearest point; how much farther the next "
     "is, which is 0 along the edges of cells; or one value for each cell.",
     AT(cell)},
    {"fractal", NULL, NT_OPTION_CHOICE, 0, 0, shapes, "fbm",
     "How octaves combine: a plain sum, sharp ridges, round billows, or smooth valleys and rough "
     "peaks.",
     AT(shape)},
    {"warp", NULL, NT_OPTION_NUMBER, 0, 4, NULL, "0",
     "How far smooth noise displaces the position, in cells of the first octave.", AT(warp)},
    {"repeat", NULL, NT_OPTION_CHOICE, 0, 0, nt_repeat_choices, "none",
     "The axes along which the map repeats. Needs a whole frequency and lacunarity.", AT(repeat)},

    {"rounding", NULL, NT_OPTION_NUMBER, 0, 1, NULL, "0",
     "How far the crease of a ridged or billow octave is rounded off.", AT(rounding)},
    {"max_octaves", NULL, NT_OPTION_INTEGER, 1, 32, no_limit, "none",
     "The most octaves that octaves=auto uses.", AT(max_octaves)},
    {"taper", NULL, NT_OPTION_NUMBER, 0, 0.5, NULL, "0",
     "The share by which the gain falls from each octave to the next.", AT(taper)},
    {"eroded", NULL, NT_OPTION_SWITCH, 0, 0, NULL, "false",
     "Whether the octaves past the second are gullies that run downhill.", AT(eroded)},
    {"range", NULL, NT_OPTION_PAIR, NT_ANY_NUMBER, NULL, "0,1",
     "The node's value where the fractal's height is 0, and where it is 1.",
     offsetof(nt_fractal_settings, range)},
    NT_LATTICE_OPTIONS(nt_fractal_settings),
};

bool nt_apply_wavelength(double wavelength, double width, bool has_frequency, double *frequency,
                         nt_error *error)
{
    if (wavelength == 0) {
        return true;
    }
    if (has_frequency) {
        return nt_refuse(error, "wavelength", "give either wavelength or frequency, not both");
    }
    /* Decimals cannot spell a third of the width, and a repeating lattice needs it exactly. */
    const double cells = width / wavelength;
    *frequency = fabs(cells - round(cells)) <= 1e-9 * cells ? round(cells) : cells;
    return (*frequency >= NT_MIN_FREQUENCY && *frequency <= NT_MAX_FREQUENCY) ||
           nt_refuse(error, "wavelength",
                     "wavelength must be from %s to %s m with a width of %s m, not %s",
                     NT_NUMBER(width / NT_MAX_FREQUENCY), NT_NUMBER(width / NT_MIN_FREQUENCY),
                     NT_NUMBER(width), NT_NUMBER(wavelength));
}

bool nt_repeat_check(nt_repeat repeat, const char *name, double value, nt_error *error)
{
    return repeat == NT_REPEAT_NONE || value == floor(value) ||
           nt_refuse(error, name, "%s must be a whole number with repeat=%s, not %s", name,
                     nt_choice_word(nt_repeat_choices, repeat), NT_NUMBER(value));
}

static bool check_erosion(const nt_fractal *fractal, nt_error *error)
{
    const struct {
        const char *key;
        bool allowed;
        const char *wanted;
    } rules[] = {
        {"type", fractal->type == NT_SIMPLEX, "simplex"},
        {"fractal", fractal->shape == NT_FBM, "fbm"},
        {"max_octaves", fractal->max_octaves >= 3 && fractal->max_octaves <= NT_MAX_ERODED_OCTAVES,
         "from 3 to 12"},
        {"smoothing", fractal->smoothing == NT_SMOOTHER, "smoother"},
        {"gradients", fractal->gradients == NT_GRADIENTS_UNIT, "unit"},
        {"value_mix", fractal->value_mix == 0, "0"},
        {"repeat", fractal->repeat == NT_REPEAT_NONE, "none"},
        {"rounding", fractal->rounding == 0, "0"},
    };
    for (size_t i = 0; i < NT_COUNT(rules); i++) {
        if (!rules[i].allowed) {
            return nt_refuse(error, rules[i].key, "%s must be %s in an eroded fractal",
                             rules[i].key, rules[i].wanted);
        }
    }
    return true;
}

bool nt_fractal_check(const nt_fractal *fractal, nt_error *error)
{
    if (fractal->max_octaves != 0 && fractal->octaves != NT_OCTAVES_AUTO) {
        return nt_refuse(error, "max_octaves", "max_octaves goes with octaves=auto alone");
    }
    const bool endless = fractal->octaves == NT_OCTAVES_AUTO && fractal->max_octaves == 0;
    if (endless && fractal->taper != 0) {
        return nt_refuse(error, "taper", "taper needs max_octaves, or a number of octaves");
    }
    if (fractal->eroded && !check_erosion(fractal, error)) {
        return false;
    }
    if (endless && fractal->gain > 0.95) {
        return nt_refuse(error, "gain",
                         "gain must be at most 0.95 with octaves=auto, not %s; for more, give a "
                         "number of octaves",
                         NT_NUMBER(fractal->gain));
    }
    return nt_repeat_check(fractal->repeat, "frequency", fractal->frequency, error) &&
           nt_repeat_check(fractal->repeat, "lacunarity", fractal->lacunarity, error);
}
