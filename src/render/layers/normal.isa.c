/* The unit normal, in tangent space. */
#include "lighting.h"

static void paint(const nt_spec *spec, nt_canvas canvas)
{
    const float green_per_south = spec->convention == NT_DIRECTX ? 1 : -1;
    EACH_PIXEL_VECTOR(at, spec, canvas) {
        normal n = normal_at(&at);
        const nt_floats xyz[] = {n.east, green_per_south * n.south, n.up};
        if (at.out.depth == 32) {
            put_floats(&at.out, xyz, 3);
        } else {
            put_rgb(&at.out, 0.5F + 0.5F * xyz[0], 0.5F + 0.5F * xyz[1], 0.5F + 0.5F * xyz[2]);
        }
    }
}

static nt_decoding decoding(const nt_spec *spec)
{
    return nt_decode_samples(spec, "normal", -1, 1);
}

static double slope_scale(const nt_spec *spec, double ground_scale)
{
    return spec->bump / ground_scale;
}

const nt_painter NT_ISA_NAME(nt_normal_painter) = {paint, decoding, slope_scale};
