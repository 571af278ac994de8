/* Elevation in metres, as floats. */
#include "cursor.h"

/* In floats, the two terms' rounding would show near sea level, where they cancel. */
static void paint(const nt_spec *spec, nt_canvas canvas)
{
    const double low = spec->elevation[0];
    const double span = spec->elevation[1] - low;
    EACH_PIXEL_VECTOR(at, spec, canvas) {
        const nt_floats metres =
            nt_narrow(nt_wide_shift(nt_wide_scale(nt_widen(sample_at(&at, 0)), span), low));
        put(&at.out, &metres, sizeof metres);
    }
}

static nt_decoding decoding(const nt_spec *spec)
{
    (void)spec;
    return (nt_decoding){"elevation", "sample", 0, 1};
}

const nt_painter NT_ISA_NAME(nt_elevation_painter) = {.paint = paint, .decoding = decoding};
