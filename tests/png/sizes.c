#include "sizes.h"

#include "support/libpng.h"

#include <stdlib.h>

size_comparison compare_sizes(nt_renderer *renderer, const nt_spec *spec)
{
    nt_bytes file;
    nt_error error;
    if (!nt_render_tile(renderer, spec, NULL, &file, &error)) {
        nt_log("%s", error.detail);
        abort();
    }
    nt_image_shape shape;
    uint8_t *pixels = libpng_read(file, &shape);
    size_t libpng = libpng_default_size(&shape, pixels);
    free(pixels);
    free(file.data);
    return (size_comparison){(double)file.size, (double)libpng,
                             4 * libpng >= nt_image_row_size(&shape) * shape.height};
}

bool is_small_enough(size_comparison sizes)
{
    return sizes.noisy ? sizes.ours <= 1.03 * sizes.libpng
                       : sizes.ours <= 1.25 * sizes.libpng || sizes.ours <= sizes.libpng + 1000;
}
