/* The layout of an image's pixels in memory. */
#ifndef NOISETILE_FORMAT_IMAGE_SHAPE_H
#define NOISETILE_FORMAT_IMAGE_SHAPE_H

#include "base/colour.h"

/* Rows are packed, top first. A PNG has 1 to 4 channels of 8 or 16 bits, the high byte first. */
typedef struct {
    size_t width, height;
    size_t channels;
    size_t depth;                   /* bits in a sample */
    const nt_colour_table *palette; /* or NULL. With it, a pixel is one byte: a colour's number. */
} nt_image_shape;

static inline size_t nt_image_pixel_size(const nt_image_shape *shape)
{
    return shape->channels * shape->depth / 8;
}

static inline size_t nt_image_row_size(const nt_image_shape *shape)
{
    return shape->width * nt_image_pixel_size(shape);
}

static inline size_t nt_image_size(const nt_image_shape *shape)
{
    return shape->height * nt_image_row_size(shape);
}

#endif
