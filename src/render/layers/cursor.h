/* Walking over a canvas, a vector of pixels at a time. */
#ifndef NOISETILE_RENDER_LAYERS_CURSOR_H
#define NOISETILE_RENDER_LAYERS_CURSOR_H

#include "packing.h"
#include "render/painter.h"

typedef struct {
    const nt_channel *channels;
    int index;
    float slope_scale;
    packer out;
} pixel_cursor;

NT_INLINE pixel_cursor row_start(const nt_spec *spec, nt_canvas canvas, int row)
{
    const size_t done = (size_t)(row - canvas.rows.first);
    return (pixel_cursor){canvas.samples[0]->channels,
                          row * NT_BLOCK,
                          canvas.slope_scales[done],
                          {canvas.pixels + done * canvas.stride, spec->depth, canvas.big_endian}};
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_PIXEL_VECTOR(at, spec, canvas)                                                   \
    for (int row = canvas.rows.first; row < canvas.rows.end; row++)                           \
        for (pixel_cursor at = row_start(spec, canvas, row); at.index < (row + 1) * NT_BLOCK; \
             at.index += NT_LANES)
// NOLINTEND(bugprone-macro-parentheses)

/* From the ends of `range` to black and white. A narrow range would magnify the rounding of its low
 * end to a float, so that is put back. */
typedef struct {
    float low, scale, lost;
} grey_scale;

NT_INLINE grey_scale grey_scale_of(const double range[2])
{
    const float low = (float)range[0];
    const float scale = (float)(1 / (range[1] - range[0]));
    return (grey_scale){low, scale, (float)(low - range[0]) * scale};
}

NT_INLINE nt_floats to_grey(grey_scale greys, nt_floats value)
{
    return (value - greys.low) * greys.scale + greys.lost;
}

/* 0 is h, 1 is dh/du and 2 is dh/dv. */
NT_INLINE nt_floats sample_at(const pixel_cursor *at, int channel)
{
    return nt_load(&at->channels[channel].at[at->index]);
}

#endif
