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
    return (pixel_cursor){canvas.samples->channels,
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

/* 0 is h, 1 is dh/du and 2 is dh/dv. */
NT_INLINE nt_floats sample_at(const pixel_cursor *at, int channel)
{
    return nt_load(&at->channels[channel].at[at->index]);
}

#endif
