/* Sunlight, as grey. */
#include "lighting.h"
#include "render/shading.h"

static void paint(const nt_spec *spec, nt_canvas canvas)
{
    EACH_PIXEL_VECTOR(at, spec, canvas) {
        put_grey(&at.out, sunlight(normal_at(&at)));
    }
}

const nt_painter NT_ISA_NAME(nt_hillshade_painter) = {paint, nt_decode_colours,
                                                      nt_shaded_slope_scale};
