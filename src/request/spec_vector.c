/* Vector tiles, which have one layer, one format and one grid of samples. */
#include "spec_steps.h"

static bool pair_layer_and_format(nt_spec *spec, nt_error *error)
{
    if (spec->layer != NT_LAYER_VECTOR && nt_spec_was_given(spec, "layer")) {
        return nt_refuse(error, "layer",
                         "layer must be vector, or left out, with format=mvt; not %s",
                         nt_spec_layer(spec)->name);
    }
    if (spec->format != NT_FORMAT_MVT && nt_spec_was_given(spec, "format")) {
        return nt_refuse(error, "format", "format must be mvt with layer=vector, not %s",
                         nt_format_of(spec->format)->name);
    }
    spec->layer = NT_LAYER_VECTOR;
    spec->format = NT_FORMAT_MVT;
    return true;
}

bool nt_resolve_vector(nt_spec *spec, nt_error *error)
{
    if (spec->layer != NT_LAYER_VECTOR && spec->format != NT_FORMAT_MVT) {
        return true;
    }
    const char *misfit = spec->window.size != NT_STANDARD_TILE ? "size"
                         : spec->window.edge != NT_EDGE_CENTER ? "edge"
                         : spec->detail != NT_DETAIL_AUTO      ? "detail"
                                                               : NULL;
    return pair_layer_and_format(spec, error) &&
           (nt_spec_require_tiles(spec, error) ||
            nt_refuse(error, "format",
                      "a vector tile is chosen by z, x and y, and not as a window")) &&
           (misfit == NULL ||
            nt_refuse(error, misfit,
                      "a vector tile has the detail of its zoom, and can be drawn at any size; "
                      "leave out %s",
                      misfit));
}
