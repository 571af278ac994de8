/* The sum of the octaves. It takes their tabulated mean from the product. */
#include "reference.h"

#include "noise/octaves.h"

#include <math.h>

static double smoothstep(double t)
{
    t = fmin(fmax(t, 0), 1);
    return t * t * (3 - 2 * t);
}

static void place(const nt_field *field, wide u, wide v, wide position[3])
{
    const long double pi = 3.14159265358979323846264338327950288L;
    position[0] = u;
    position[1] = v;
    position[2] = 0;
    if (field->surface == NT_SPHERE) {
        long double longitude = 2 * pi * (long double)u - pi;
        long double latitude = atanl(sinhl(pi * (long double)(1 - 2 * v)));
        position[0] = cosl(latitude) * cosl(longitude) / (2 * pi);
        position[1] = cosl(latitude) * sinl(longitude) / (2 * pi);
        position[2] = sinl(latitude) / (2 * pi);
    }
    if (field->fractal.warp != 0) {
        reference_warp(field, position);
    }
}

static double shaped_octave(const nt_field *field, int k, double frequency, const wide position[3])
{
    const nt_fractal *fractal = &field->fractal;
    double n = reference_octave(field, fractal->type, k, frequency, position);
    if ((fractal->type == NT_PERLIN || fractal->type == NT_SIMPLEX) && fractal->value_mix != 0) {
        n += fractal->value_mix * (reference_octave(field, NT_VALUE, k, frequency, position) - n);
    }
    const double r = fractal->rounding;
    const double magnitude = (hypot(n, r) - r) / (hypot(1, r) - r);
    return fractal->shape == NT_RIDGED   ? 1 - 2 * magnitude
           : fractal->shape == NT_BILLOW ? 2 * magnitude - 1
                                         : n;
}

double reference_height(const nt_field *field, double resolution, wide u, wide v)
{
    const nt_fractal *fractal = &field->fractal;
    const bool fading = fractal->octaves == NT_OCTAVES_AUTO;
    const int64_t count = fading ? fractal->max_octaves : fractal->octaves;
    const double mean = nt_octave_mean(fractal, field->surface == NT_SPHERE ? 3 : 2);
    wide position[3];
    place(field, u, v, position);

    double divisor = count == 0 ? 1 / (1 - fractal->gain) : 0;
    for (int k = 0; k < count; k++) {
        divisor += pow(fractal->gain, k);
    }
    double sum = 0;
    double gains = 0;
    double weight = 1;
    double frequency = fractal->frequency;
    for (int k = 0; (count == 0 || k < count) && (!fading || resolution / frequency > 2); k++) {
        double shown = fading ? fmin(log2(resolution / frequency) - 1, 1) : 1;
        double n = shown * (shaped_octave(field, k, frequency, position) - mean);
        sum += pow(fractal->gain, k) * weight * n;
        gains += pow(fractal->gain, k);
        weight = fractal->shape == NT_HYBRID ? smoothstep(0.5 + sum / gains) : 1;
        frequency *= fractal->lacunarity;
    }
    return 0.5 + 0.5 * (mean + sum / divisor);
}
