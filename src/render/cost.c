#include "cost.h"

#include "format/quantized_mesh.h"
#include "graph/estimate.h"
#include "mesh.h"
#include "painter.h"
#include "vector/vector.h"

#define PAINTED_BYTE_TIME 0.4
#define MEASURED_PIXEL_TIME 1.0

static double bytes_of(const nt_spec *spec)
{
    const nt_image_shape shape = nt_spec_shape(spec);
    return (double)nt_image_size(&shape);
}

double nt_painting_time(const nt_spec *spec)
{
    if (spec->is_mesh) {
        return nt_mesh_time(spec);
    }
    if (spec->layer == NT_LAYER_VECTOR) {
        return nt_vector_tile_time(spec);
    }
    const bool slopes = nt_painter_of(spec->layer, NT_ISA_BASELINE)->slope_scale != NULL;
    return nt_window_time(&spec->field, &spec->window, slopes) + PAINTED_BYTE_TIME * bytes_of(spec);
}

double nt_encoding_time(const nt_spec *spec)
{
    return nt_format_of(spec->format)->byte_time * bytes_of(spec);
}

/* A PNG that does not compress is a little larger than its pixels. */
size_t nt_file_size_bound(const nt_spec *spec)
{
    const size_t pixel_bytes = (size_t)bytes_of(spec);
    return spec->is_mesh                    ? NT_MESH_SIZE_BOUND
           : spec->layer == NT_LAYER_VECTOR ? NT_LARGE_VECTOR_TILE
                                            : pixel_bytes + pixel_bytes / 64 + 1024;
}

double nt_measuring_time(const nt_spec *spec)
{
    const nt_image_shape shape = nt_spec_shape(spec);
    return nt_window_time(&spec->field, &spec->window, false) +
           MEASURED_PIXEL_TIME * (double)(shape.width * shape.height);
}
