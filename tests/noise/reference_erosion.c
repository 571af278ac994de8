/* An eroded fractal. The names and constants are those of docs/maths.md. */
#include "reference.h"

#include "noise/types.h"

#include <math.h>

typedef struct {
    bool spherical;
    double up[3], uphill[3];
    double sum, exposure, profile;
} terrain;

static double soft_sign(double x, double softness)
{
    return x / hypot(x, softness);
}

/* up x uphill */
static void find_contour(const terrain *land, double contour[3])
{
    for (int a = 0; a < 3; a++) {
        contour[a] = land->up[(a + 1) % 3] * land->uphill[(a + 2) % 3] -
                     land->up[(a + 2) % 3] * land->uphill[(a + 1) % 3];
    }
}

static void add_base(terrain *land, const reference_corners *corners, reference_weights octave,
                     double steepness)
{
    const double scale = 1 / nt_noise_types[NT_SIMPLEX].extreme[land->spherical][NT_SMOOTHER];
    for (int i = 0; i < corners->count; i++) {
        const double *g = corners->at[i].gradient;
        const double *d = corners->at[i].offset;
        const double t = corners->at[i].attenuation;
        land->sum += octave.shown * octave.gain * scale * pow(t, 4) * reference_dot(g, d);
        for (int a = 0; a < 3; a++) {
            double slope = pow(t, 4) * g[a] - 8 * pow(t, 3) * reference_dot(g, d) * d[a];
            land->uphill[a] += (land->spherical ? 1.6 : 1) * steepness * scale * slope;
        }
    }
    double contour[3];
    find_contour(land, contour);
    land->exposure = 0.15 + 0.85 * pow(soft_sign(sqrt(reference_dot(contour, contour)), 1.4), 2);
    land->profile = soft_sign(land->sum, 1.25);
}

static void cut_gullies(terrain *land, const reference_corners *corners, reference_weights octave,
                        double steepness)
{
    double contour[3];
    find_contour(land, contour);
    const double length = hypot(sqrt(reference_dot(contour, contour)), fmax(steepness, 1.4));
    double cosine = 0;
    double sine = 0;
    for (int i = 0; i < corners->count; i++) {
        double across = reference_dot(contour, corners->at[i].offset) / length;
        double angle = corners->at[i].angle + 2 * M_PI * 0.85 * across;
        cosine += pow(corners->at[i].attenuation, 2) * cos(angle);
        sine += pow(corners->at[i].attenuation, 2) * sin(angle);
    }
    const double strength = hypot(hypot(cosine, sine), 0.08);
    cosine /= strength;
    sine /= strength;

    const double b = M_PI / 2 - 1;
    const double triangle = cosine * (1 + 0.18 * b) / (1 + b * hypot(sine, 0.18));
    const double wall = soft_sign(sine, 0.7);
    const double exposure = land->exposure;
    land->profile += exposure * (triangle - land->profile);
    land->sum += octave.shown * octave.gain * land->profile;
    land->exposure = exposure * (1.5 - 0.5 * exposure) * (0.6 + 0.596 * wall * wall);
    for (int a = 0; a < 3; a++) {
        land->uphill[a] -= 5 * steepness * exposure * wall * contour[a] / length;
    }
}

double reference_erosion(const reference_source *source, const reference_weights *octaves,
                         int count, const wide position[3])
{
    terrain land = {.spherical = source->field->surface == NT_SPHERE, .up = {0, 0, 1}};
    const reference_sphere sphere =
        source->sphere != NULL ? *source->sphere : (reference_sphere){.scale = 1};
    for (int a = 0; a < 3 && land.spherical; a++) {
        land.up[a] = 2 * M_PI * (double)(position[a] - sphere.centre[a]) / sphere.scale;
    }
    for (int k = 0; k < count; k++) {
        const reference_corners corners =
            reference_simplex(source, k, octaves[k].frequency, position);
        const double steepness = octaves[k].gain * octaves[k].frequency / octaves[0].frequency;
        (k < 2 ? add_base : cut_gullies)(&land, &corners, octaves[k], steepness);
    }
    return land.sum;
}
