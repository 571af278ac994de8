#include "filter.h"

/* Up is used only ahead of libdeflate, which costs ten times more, so it has no kernel. */
static void subtract(const uint8_t *row, const uint8_t *above, size_t size, uint8_t *residuals)
{
    for (size_t i = 0; i < size; i++) {
        residuals[i] = (uint8_t)(row[i] - above[i]);
    }
}

void nt_png_filter(const nt_png_rows *rows, const nt_image_kernels *kernels, nt_filter filter)
{
    size_t row_size = nt_image_row_size(rows->shape);
    const uint8_t *above = memset(rows->out, 0, row_size); /* under zeros, Paeth is Sub */
    for (size_t y = 0; y < rows->shape->height; y++) {
        const uint8_t *row = rows->pixels + y * row_size;
        uint8_t *line = rows->filtered + y * (row_size + 1);
        line[0] = (uint8_t)(y == 0 ? NT_FILTER_SUB : filter);
        if (line[0] == NT_FILTER_UP) {
            subtract(row, above, row_size, line + 1);
        } else {
            kernels->filter_row(row, above, row_size, nt_image_pixel_size(rows->shape), line + 1);
        }
        above = row;
    }
}
