/* Pictures for tests: PNG files made in memory, and worlds that use one. */
#ifndef TESTS_WORLD_PICTURES_H
#define TESTS_WORLD_PICTURES_H

#include "world/world.h"

/* How to save a picture. A paletted one has `palette`, and may have `opacities`. */
typedef struct {
    int width, height;
    int colour_type, depth;
    bool interlaced;
    bool tagged;              /* with a gamma, and a colour profile that is not even valid */
    const uint16_t *key;      /* the transparent colour, as R, G and B; or NULL */
    const uint8_t *palette;   /* R, G and B for each of 2^depth entries */
    const uint8_t *opacities; /* likewise */
} png_style;

/* `samples` has one number for each channel of each pixel. free() the bytes. */
nt_bytes png_of(const png_style *style, const uint16_t *samples);

/* A source that gives `file`, whatever the name. */
nt_picture_source source_of_one(const nt_bytes *file);

/* The picture that the tests' worlds get, whatever they name: random greys of 16 bits. */
enum { SKETCH_WIDTH = 13, SKETCH_HEIGHT = 7 };
const uint16_t *sketch_samples(void);
const nt_bytes *sketch_file(void);

/* Its grey, plainly, at x and y from 0 to 1 between its edges. */
double reference_sketch(double x, double y, bool wraps);

#endif
