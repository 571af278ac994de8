#include "interval.h"
#include "render/shading.h"

#include <math.h>

/* Pixels between contours, on a slope that `hillshade` draws at 45°. That is a world's steepest
 * ground, but plain noise is half as steep everywhere. */
#define SPACING_TO_SCALE 1.7
#define SPACING_IN_NOISE 4.0

/* As shares of `elevation`. The finest is a hundred times what heights resolve. */
#define FINEST_INTERVAL 1e-5
#define COARSEST_INTERVAL 0.05

/* The nearest by ratio. */
static nt_interval round_to_preferred(double metres)
{
    const double exponent = floor(log10(metres));
    const double mantissa = metres / pow(10, exponent);
    const double digit = mantissa < sqrt(1 * 2)    ? 1
                         : mantissa < sqrt(2 * 5)  ? 2
                         : mantissa < sqrt(5 * 10) ? 5
                                                   : 10;
    return (nt_interval){digit * pow(10, fmax(exponent, 0)), pow(10, fmax(-exponent, 0))};
}

nt_interval nt_contour_interval(const nt_spec *spec)
{
    nt_spec shaded = *spec;
    shaded.exaggeration = 1;
    const double spacing = nt_spec_is_to_scale(spec) ? SPACING_TO_SCALE : SPACING_IN_NOISE;
    const double rise =
        spacing / (nt_window_resolution(&spec->window) * nt_shaded_slope_scale(&shaded, 1));
    return round_to_preferred(fmin(fmax(rise, FINEST_INTERVAL), COARSEST_INTERVAL) *
                              (spec->elevation[1] - spec->elevation[0]));
}
