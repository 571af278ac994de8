/* The height, as grey through `range`, or as it is. */
#include "cursor.h"

static void paint(const nt_spec *spec, nt_canvas canvas)
{
    /* A narrow range would magnify the rounding of its low end to a float, so that is put back. */
    const double *range = spec->range;
    const float low = (float)range[0];
    const float scale = (float)(1 / (range[1] - range[0]));
    const float lost = (float)(low - range[0]) * scale;
    EACH_PIXEL_VECTOR(at, spec, canvas) {
        nt_floats h = sample_at(&at, 0);
        if (at.out.depth == 32) {
            put(&at.out, &h, sizeof h);
        } else {
            put_grey(&at.out, (h - low) * scale + lost);
        }
    }
}

static nt_decoding decoding(const nt_spec *spec)
{
    return nt_decode_samples(spec, "height", spec->range[0], spec->range[1]);
}

const nt_painter NT_ISA_NAME(nt_height_painter) = {paint, decoding, NULL};
