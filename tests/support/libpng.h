/* libpng on its own, as the judge of the encoder. */
#ifndef TESTS_LIBPNG_H
#define TESTS_LIBPNG_H

#include "base/common.h"
#include "format/image_shape.h"

/* The pixels, from malloc. Aborts on any error or warning, such as a wrong checksum. */
uint8_t *libpng_read(nt_bytes file, nt_image_shape *shape);

/* The size of the file that libpng's default settings give. */
size_t libpng_default_size(const nt_image_shape *shape, const uint8_t *pixels);

#endif
