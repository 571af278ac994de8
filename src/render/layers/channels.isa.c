/* Nodes of a world, as grey, RGB or RGBA through `range`, or as they are. */
#include "cursor.h"

static void paint(const nt_spec *spec, nt_canvas canvas)
{
    const grey_scale greys = grey_scale_of(spec->range);
    const int count = spec->field.channel_count;
    EACH_PIXEL_VECTOR(at, spec, canvas) {
        nt_floats values[NT_MAX_CHANNELS] = {0};
        for (int i = 0; i < count; i++) {
            /* A skipped branch may change the sign of a zero; adding 0 drops it. */
            const nt_floats value = nt_load(&canvas.samples[i]->channels[0].at[at.index]) + 0;
            values[i] = at.out.depth == 32 ? value : to_grey(greys, value);
        }
        if (at.out.depth == 32) {
            put_floats(&at.out, values, count);
        } else if (count == 1) {
            put_grey(&at.out, values[0]);
        } else if (count < 4) {
            put_rgb(&at.out, values[0], values[1], values[2]);
        } else {
            put_rgba(&at.out, values);
        }
    }
}

static nt_decoding decoding(const nt_spec *spec)
{
    return nt_decode_samples(spec, "value", spec->range[0], spec->range[1]);
}

const nt_painter NT_ISA_NAME(nt_channels_painter) = {.paint = paint, .decoding = decoding};
