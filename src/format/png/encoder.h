/* Pixels to PNG. */
#ifndef NOISETILE_FORMAT_PNG_ENCODER_H
#define NOISETILE_FORMAT_PNG_ENCODER_H

#include "format/format.h"

/* One thread's working memory, reused from image to image. */
typedef struct nt_png_encoder nt_png_encoder;

nt_png_encoder *nt_png_encoder_create(nt_isa isa); /* NULL without memory */
void nt_png_encoder_destroy(nt_png_encoder *encoder);

/* The whole file. It depends on the pixels alone, not on the instruction set. */
bool nt_png_encode(nt_png_encoder *encoder, const nt_image_shape *shape, const uint8_t *pixels,
                   nt_bytes *file, nt_error *error);

/* ---- An image too large to hold: the file is its head, each band's bytes, and its tail. ---- */

bool nt_png_encode_head(const nt_image_shape *shape, nt_bytes *head, nt_error *error);

/* `shape` is the band's own. Bands may be encoded in any order, on any thread. */
bool nt_png_encode_band(nt_png_encoder *encoder, const nt_image_shape *shape, const uint8_t *pixels,
                        nt_bytes *band, nt_checksum *checksum, nt_error *error);

/* Adds the checksum of the next band down. */
void nt_png_checksum_append(nt_checksum *total, const nt_checksum *band);

bool nt_png_encode_tail(const nt_checksum *total, nt_bytes *tail, nt_error *error);

#endif
