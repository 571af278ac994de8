/* From samples to pixels. Each file in layers/ defines one painter. */
#ifndef NOISETILE_RENDER_PAINTER_H
#define NOISETILE_RENDER_PAINTER_H

#include "request/spec.h"
#include "scatter/overlay.h"

/* Some whole rows of a block, and where their pixels go. */
typedef struct {
    const nt_samples *const *samples; /* the height's, or each channel's */
    nt_span rows;
    const float *slope_scales; /* from the first of the rows on */
    uint8_t *pixels;
    size_t stride;
    bool big_endian;
    const nt_overlay *overlay; /* or NULL */
} nt_canvas;

/* How to read the pixels: quantity = offset + scale * value. */
typedef struct {
    const char *quantity, *value;
    double offset, scale;
} nt_decoding;

typedef struct {
    void (*paint)(const nt_spec *spec, nt_canvas canvas);
    nt_decoding (*decoding)(const nt_spec *spec);
    /* What turns dh/du and dh/dv into the slopes that it paints, in a row with this ground scale.
     * NULL if it needs no derivatives. */
    double (*slope_scale)(const nt_spec *spec, double ground_scale);
} nt_painter;

#define LAYER(ID, name, painter, ...) NT_DECLARE_PER_ISA(nt_painter, painter);
#include "request/layer_table.h" // NOLINT(readability-redundant-declaration): layers share painters

const nt_painter *nt_painter_of(nt_layer_id layer, nt_isa isa);

/* For samples whose black and white stand for these two, and floats that stand for themselves. */
static inline nt_decoding nt_decode_samples(const nt_spec *spec, const char *quantity, double black,
                                            double white)
{
    return spec->depth == 32 ? (nt_decoding){quantity, "sample", 0, 1}
                             : (nt_decoding){quantity, "sample", black,
                                             (white - black) / ((1 << spec->depth) - 1)};
}

static inline nt_decoding nt_decode_colours(const nt_spec *spec)
{
    return nt_decode_samples(spec, "colour", 0, 1);
}

#endif
