/* Rectangles of an image, and cutting it into them. */
#ifndef NOISETILE_FORMAT_RECTANGLE_H
#define NOISETILE_FORMAT_RECTANGLE_H

#include "image_shape.h"

typedef struct {
    size_t column, row, width, height;
} nt_rectangle;

static inline nt_image_shape nt_rectangle_shape(const nt_image_shape *image, nt_rectangle part)
{
    nt_image_shape shape = *image;
    shape.width = part.width;
    shape.height = part.height;
    return shape;
}

/* Rectangles of this width and height, row by row. Those at the right and the bottom may be less.
 */
typedef struct {
    nt_image_shape image;
    size_t width, height;
} nt_tiling;

static inline size_t nt_rectangles_across(const nt_tiling *tiling)
{
    return (tiling->image.width + tiling->width - 1) / tiling->width;
}

static inline size_t nt_rectangle_count(const nt_tiling *tiling)
{
    return nt_rectangles_across(tiling) *
           ((tiling->image.height + tiling->height - 1) / tiling->height);
}

static inline nt_rectangle nt_rectangle_at(const nt_tiling *tiling, size_t index)
{
    const size_t column = index % nt_rectangles_across(tiling) * tiling->width;
    const size_t row = index / nt_rectangles_across(tiling) * tiling->height;
    const size_t right = tiling->image.width - column, below = tiling->image.height - row;
    return (nt_rectangle){column, row, right < tiling->width ? right : tiling->width,
                          below < tiling->height ? below : tiling->height};
}

#endif
