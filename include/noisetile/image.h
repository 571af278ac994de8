/* Pixels to PNG. */
#ifndef NOISETILE_IMAGE_H
#define NOISETILE_IMAGE_H

#include <noisetile/base.h>

/* Rows are packed, top first. A PNG has 1 or 3 channels of 8 or 16 bits, the high byte first. */
typedef struct {
    size_t width, height;
    size_t channels;
    size_t depth; /* bits in a sample */
} nt_image_shape;

static inline size_t nt_image_row_size(const nt_image_shape *shape)
{
    return shape->width * shape->channels * shape->depth / 8;
}

/* One thread's working memory, reused from image to image. */
typedef struct nt_png_encoder nt_png_encoder;

nt_png_encoder *nt_png_encoder_create(nt_isa isa); /* NULL without memory */
void nt_png_encoder_destroy(nt_png_encoder *encoder);

/* Begin, add every row in order, and finish. An unfinished image may be dropped by beginning
 * another. The file depends on the pixels alone: not on the instruction set, nor on how the rows
 * were split between calls. */
bool nt_png_begin(nt_png_encoder *encoder, const nt_image_shape *shape, nt_error *error);
void nt_png_add_rows(nt_png_encoder *encoder, const uint8_t *pixels, size_t rows);
bool nt_png_finish(nt_png_encoder *encoder, nt_bytes *file, nt_error *error);

#endif
