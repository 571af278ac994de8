/* dh/du and dh/dv, as red and green about mid-grey, or as they are. */
#include "cursor.h"

static void paint(const nt_spec *spec, nt_canvas canvas)
{
    EACH_PIXEL_VECTOR(at, spec, canvas) {
        const nt_floats slopes[] = {sample_at(&at, 1), sample_at(&at, 2)};
        if (at.out.depth == 32) {
            put_floats(&at.out, slopes, 2);
        } else {
            put_rgb(&at.out, 0.5F + at.slope_scale * slopes[0], 0.5F + at.slope_scale * slopes[1],
                    nt_splat(0.5F));
        }
    }
}

static nt_decoding decoding(const nt_spec *spec)
{
    double steepest = isfinite(2 / spec->bump) ? 1 / spec->bump : 0; /* without bump, none shows */
    return nt_decode_samples(spec, "gradient", -steepest, steepest);
}

/* These are slopes on the map, not on the ground. */
static double slope_scale(const nt_spec *spec, double ground_scale)
{
    (void)ground_scale;
    return 0.5 * spec->bump;
}

const nt_painter NT_ISA_NAME(nt_gradient_painter) = {paint, decoding, slope_scale};
