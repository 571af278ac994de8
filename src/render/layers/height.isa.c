/* The height, as grey through `range`, or as it is. */
#include "cursor.h"

static void paint(const nt_spec *spec, nt_canvas canvas)
{
    const grey_scale greys = grey_scale_of(spec->range);
    EACH_PIXEL_VECTOR(at, spec, canvas) {
        nt_floats h = sample_at(&at, 0);
        if (at.out.depth == 32) {
            put(&at.out, &h, sizeof h);
        } else {
            put_grey(&at.out, to_grey(greys, h));
        }
    }
}

static nt_decoding decoding(const nt_spec *spec)
{
    return nt_decode_samples(spec, "height", spec->range[0], spec->range[1]);
}

const nt_painter NT_ISA_NAME(nt_height_painter) = {.paint = paint, .decoding = decoding};
