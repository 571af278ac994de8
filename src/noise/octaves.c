#include "octaves.h"
#include "simd/elementary.h"

#include <math.h>

/* 0 if `auto` has no limit. */
static int64_t octave_count(const nt_fractal *fractal)
{
    return fractal->octaves != NT_OCTAVES_AUTO ? fractal->octaves : fractal->max_octaves;
}

nt_octave nt_first_octave(const nt_fractal *fractal)
{
    nt_octave first = {0, fractal->frequency, 1, fractal->gain};
    double total = 0;
    for (nt_octave octave = first; octave.index < octave_count(fractal);
         octave = nt_next_octave(fractal, octave)) {
        total += octave.amplitude;
    }
    first.amplitude = total != 0 ? 1 / total : 1 - fractal->gain;
    return first;
}

nt_octave nt_next_octave(const nt_fractal *fractal, nt_octave octave)
{
    return (nt_octave){octave.index + 1, octave.frequency * fractal->lacunarity,
                       octave.amplitude * octave.gain, octave.gain * (1 - fractal->taper)};
}

static double fullness_of(nt_octave octave, double detail)
{
    return detail / (NT_FULL_CELL_PIXELS * octave.frequency);
}

double nt_octave_ramp(nt_octave octave, double detail)
{
    return 1 + nt_log2(fullness_of(octave, detail));
}

double nt_octave_fade(const nt_fractal *fractal, nt_octave octave, double detail)
{
    if (octave.amplitude == 0 || (octave.index > 0 && octave.index == octave_count(fractal))) {
        return 0;
    }
    if (fractal->octaves != NT_OCTAVES_AUTO) {
        return 1;
    }
    const double fullness = fullness_of(octave, detail);
    return fullness >= 1 ? 1 : fullness <= 0.5 ? 0 : nt_octave_ramp(octave, detail);
}

double nt_value_share(const nt_fractal *fractal)
{
    return nt_noise_types[fractal->type].has_gradients ? fractal->value_mix : 0;
}

/* How much rounding the crease changes the mean magnitude. It integrates by the midpoint rule over
 * an assumed density of magnitudes, which falls linearly from 0 to three times their mean. */
static double rounding_shift(double mean, double rounding)
{
    const int steps = 8;
    double shift = 0;
    for (int i = 0; i < steps; i++) {
        double t = (i + 0.5) / steps;
        double n = t * fmin(3 * mean, 1);
        double rounded = (sqrt(n * n + rounding * rounding) - rounding) /
                         (sqrt(1 + rounding * rounding) - rounding);
        shift += 2 * (1 - t) / steps * (rounded - n);
    }
    return shift;
}

double nt_octave_mean(const nt_fractal *fractal, int dimensions)
{
    const nt_noise_type_info *type = nt_statistics_of(fractal);
    const int space = dimensions - 2;

    if (fractal->shape != NT_RIDGED && fractal->shape != NT_BILLOW) {
        return type->mean[space][fractal->smoothing];
    }
    /* The magnitudes of independent noises add in quadrature. */
    nt_gradients gradients = type->has_gradients ? fractal->gradients : NT_GRADIENTS_UNIT;
    double share = nt_value_share(fractal);
    double own = (1 - share) * type->mean_magnitude[gradients][space][fractal->smoothing];
    double mixed = share * nt_noise_types[NT_VALUE].mean_magnitude[0][space][fractal->smoothing];
    double magnitude = sqrt(own * own + mixed * mixed);
    if (fractal->rounding != 0) {
        magnitude += rounding_shift(magnitude, fractal->rounding);
    }
    return fractal->shape == NT_BILLOW ? 2 * magnitude - 1 : 1 - 2 * magnitude;
}

/* Per cell. Varied gradients have a mean squared length of 1/3, and folding doubles a slope. */
static double typical_octave_slope(const nt_fractal *fractal)
{
    const nt_noise_type_info *type = nt_statistics_of(fractal);
    double share = nt_value_share(fractal);
    double own = (1 - share) * type->typical_slope[fractal->smoothing];
    double mixed = share * nt_noise_types[NT_VALUE].typical_slope[fractal->smoothing];
    bool varied = type->has_gradients && fractal->gradients == NT_GRADIENTS_VARIED;
    double slope = sqrt(own * own / (varied ? 3 : 1) + mixed * mixed);
    return fractal->shape == NT_FBM ? slope : fractal->shape == NT_HYBRID ? 0.8 * slope : 2 * slope;
}

nt_noise_estimate nt_fractal_estimate(const nt_fractal *fractal, double detail)
{
    nt_noise_estimate estimate = {0};
    double squares = 0;
    for (nt_octave octave = nt_first_octave(fractal);; octave = nt_next_octave(fractal, octave)) {
        double fade = nt_octave_fade(fractal, octave, detail);
        if (fade == 0) {
            break;
        }
        double slope = 0.5 * fade * octave.amplitude * octave.frequency;
        estimate.octaves++;
        estimate.top_frequency = octave.frequency;
        estimate.slope_bound += NT_OCTAVE_SLOPE_BOUND * slope;
        squares += slope * slope;
    }
    estimate.typical_slope = typical_octave_slope(fractal) * sqrt(squares);
    return estimate;
}
