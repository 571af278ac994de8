/* The encoder's file sizes, against those of libpng's defaults. */
#ifndef TESTS_SIZES_H
#define TESTS_SIZES_H

#include <stdbool.h>
#include <stdint.h>

/* As queries. One with a `range` stands for four masks: that clamped height at four seeds, as the
 * channels of one image. */
enum { LAYER_COUNT = 12 };
extern const char *const layer_queries[LAYER_COUNT];

typedef struct {
    double ours, libpng; /* bytes in all */
    double worst;        /* the largest ratio among the tiles that are more than 1 kB over */
} size_tally;

void tally_tile(size_tally *tally, const char *query);

/* Adds one tile, at a random place and seed, for every `step`th zoom from 0 to 22. */
void tally_zooms(size_tally *tally, const char *field, const char *layer, int step,
                 uint64_t *random);

static inline bool total_is_within_aim(size_tally tally)
{
    return tally.ours <= 1.05 * tally.libpng;
}

static inline bool each_is_within_aim(size_tally tally)
{
    return tally.worst <= 1.6;
}

#endif
