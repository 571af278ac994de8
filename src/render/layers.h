/* From samples to pixels. */
#ifndef NOISETILE_RENDER_LAYERS_H
#define NOISETILE_RENDER_LAYERS_H

#include "request/spec.h"

/* A palette as straight pieces of colour, with a level one beyond each end. */
typedef struct {
    float starts[NT_MAX_COLOURS + 2]; /* in metres, from -infinity to +infinity */
    struct {
        float origin, rgb[3], per_metre[3];
    } pieces[NT_MAX_COLOURS + 1];
} nt_ramp;

/* What painting needs of a spec. */
typedef struct {
    const nt_spec *spec;
    int depth;
    bool high_byte_first;

    nt_ramp ramp; /* for relief alone */
} nt_brush;

void nt_brush_init(nt_brush *brush, const nt_spec *spec);

/* What turns dh/du and dh/dv into slopes on the ground, in the row at `v`. */
double nt_slope_scale(const nt_spec *spec, double v);

/* Some whole rows of a block, and where their pixels go. */
typedef struct {
    const nt_samples *samples;
    nt_span rows;
    const float *slope_scales; /* from the first of the rows on */
    uint8_t *pixels;
    size_t stride;
} nt_canvas;

typedef struct {
    void (*paint)(const nt_brush *brush, nt_canvas canvas);
    bool needs_slopes;
    size_t channels, float_channels;
} nt_layer_row;

typedef struct {
    nt_layer_row of[NT_LAYER_RELIEF + 1];
} nt_layer_table;

NT_DECLARE_PER_ISA(nt_layer_table, nt_layers);

#endif
