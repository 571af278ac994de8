/* The number of the kind of ground, in the world's legend. */
#include "cursor.h"

static void paint(const nt_spec *spec, nt_canvas canvas)
{
    const nt_channel *kinds = canvas.samples[NT_OUTPUT_COVER]->channels;
    EACH_PIXEL_VECTOR(at, spec, canvas) {
        put_grey(&at.out, nt_load(&kinds->at[at.index]) * (1.0F / 255));
    }
}

static nt_decoding decoding(const nt_spec *spec)
{
    (void)spec;
    return (nt_decoding){"kind", "sample", 0, 1};
}

const nt_painter NT_ISA_NAME(nt_landcover_painter) = {paint, decoding, NULL};
