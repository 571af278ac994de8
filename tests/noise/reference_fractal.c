/* The sum of the octaves. It takes their tabulated mean from the product. */
#include "reference.h"

#include "noise/octaves.h"

#include <math.h>

double reference_smoothstep(double t)
{
    t = fmin(fmax(t, 0), 1);
    return t * t * (3 - 2 * t);
}

void reference_place(nt_surface surface, wide u, wide v, wide position[3])
{
    const long double pi = 3.14159265358979323846264338327950288L;
    position[0] = u;
    position[1] = v;
    position[2] = 0;
    if (surface == NT_SPHERE) {
        long double longitude = 2 * pi * (long double)u - pi;
        long double latitude = atanl(sinhl(pi * (long double)(1 - 2 * v)));
        position[0] = cosl(latitude) * cosl(longitude) / (2 * pi);
        position[1] = cosl(latitude) * sinl(longitude) / (2 * pi);
        position[2] = sinl(latitude) / (2 * pi);
    }
}

void reference_transform(const nt_affine *map, wide position[3])
{
    const wide from[] = {position[0], position[1], position[2]};
    for (int a = 0; a < 3; a++) {
        const double *row = map->matrix[a];
        position[a] = row[0] * from[0] + row[1] * from[1] + row[2] * from[2] + map->shift[a];
    }
}

static double shaped_octave(const reference_source *source, int k, double frequency,
                            const wide position[3])
{
    const nt_fractal *fractal = &source->field->fractal;
    double n = reference_octave(source, fractal->type, k, frequency, position);
    if ((fractal->type == NT_PERLIN || fractal->type == NT_SIMPLEX) && fractal->value_mix != 0) {
        n += fractal->value_mix * (reference_octave(source, NT_VALUE, k, frequency, position) - n);
    }
    const double r = fractal->rounding;
    const double magnitude = (hypot(n, r) - r) / (hypot(1, r) - r);
    return fractal->shape == NT_RIDGED   ? 1 - 2 * magnitude
           : fractal->shape == NT_BILLOW ? 2 * magnitude - 1
                                         : n;
}

enum { MAX_OCTAVES = 100 };

/* Lists the octaves that show, and returns how many. `divisor` gets the sum of all the gains. */
static int list_octaves(const nt_fractal *fractal, double resolution, reference_weights *octaves,
                        double *divisor)
{
    const bool fading = fractal->octaves == NT_OCTAVES_AUTO;
    const int64_t end = fading ? fractal->max_octaves : fractal->octaves;
    double frequency = fractal->frequency;
    int count = 0;
    *divisor = end == 0 ? 1 / (1 - fractal->gain) : 0;
    for (int k = 0; end == 0 ? resolution / frequency > 2 : k < end; k++) {
        const double gain = pow(fractal->gain, k) * pow(1 - fractal->taper, k * (k - 1) / 2.0);
        const double shown = fading ? fmin(log2(resolution / frequency) - 1, 1) : 1;
        *divisor += end == 0 ? 0 : gain;
        if (shown > 0) {
            octaves[count++] = (reference_weights){frequency, gain, shown};
        }
        frequency *= fractal->lacunarity;
    }
    return count;
}

double reference_fractal(const reference_source *source, double resolution, const wide position[3])
{
    const nt_fractal *fractal = &source->field->fractal;
    wide moved[] = {position[0], position[1], position[2]};
    if (fractal->warp != 0) {
        const nt_warp warp = {fractal->warp / fractal->frequency, fractal->frequency, 1};
        reference_warp(source, &warp, moved);
    }
    reference_weights octaves[MAX_OCTAVES];
    double divisor;
    const int count = list_octaves(fractal, resolution, octaves, &divisor);
    if (fractal->eroded) {
        return 0.5 + 0.5 * reference_erosion(source, octaves, count, moved) / divisor;
    }
    const double mean = nt_octave_mean(fractal, source->field->surface == NT_SPHERE ? 3 : 2);
    double sum = 0;
    double gains = 0;
    double weight = 1;
    for (int k = 0; k < count; k++) {
        double n =
            octaves[k].shown * (shaped_octave(source, k, octaves[k].frequency, moved) - mean);
        sum += octaves[k].gain * weight * n;
        gains += octaves[k].gain;
        weight = fractal->shape == NT_HYBRID ? reference_smoothstep(0.5 + sum / gains) : 1;
    }
    return 0.5 + 0.5 * (mean + sum / divisor);
}

wide reference_coordinate(const nt_window *window, int axis, int64_t index)
{
    wide within = window->edge == NT_EDGE_SHARED ? (wide)index / (wide)(window->size - 1)
                                                 : ((wide)index + 0.5) / (wide)window->size;
    return ((wide)(axis == 0 ? window->x : window->y) + within) * ldexp(1, (int)-window->z);
}

double reference_resolution(nt_surface surface, const nt_window *window, wide v)
{
    const double pixels =
        ldexp((double)window->size - (window->edge == NT_EDGE_SHARED), (int)window->z);
    return surface == NT_SPHERE ? pixels / cos(atan(sinh(M_PI * (1 - 2 * (double)v)))) : pixels;
}

double reference_height(const nt_field *field, double resolution, wide u, wide v)
{
    wide position[3];
    reference_place(field->surface, u, v, position);
    return reference_fractal(&(reference_source){field, 0}, resolution, position);
}
