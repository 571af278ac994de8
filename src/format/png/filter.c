#include "filter.h"

enum { SUB = 1, PAETH = 4 }; /* the filters' numbers in PNG */

void nt_png_filter(const nt_png_rows *rows, const nt_image_kernels *kernels)
{
    size_t row_size = nt_image_row_size(rows->shape);
    const uint8_t *above = memset(rows->out, 0, row_size); /* below a row of zeros, Paeth is Sub */
    for (size_t y = 0; y < rows->shape->height; y++) {
        const uint8_t *row = rows->pixels + y * row_size;
        uint8_t *line = rows->filtered + y * (row_size + 1);
        line[0] = y == 0 ? SUB : PAETH;
        kernels->filter_row(row, above, row_size, nt_image_pixel_size(rows->shape), line + 1);
        above = row;
    }
}
