/* Ground with valleys, rivers and lakes. docs/maths.md has the method. */
#ifndef NOISETILE_DRAINAGE_DRAINAGE_H
#define NOISETILE_DRAINAGE_DRAINAGE_H

#include "base/store.h"
#include "geo/place.h"
#include "noise/noise.h"

#include <stdatomic.h>

enum { NT_LAND_GROUND, NT_LAND_RUGGEDNESS, NT_LAND_RAIN, NT_LAND_INPUTS };

/* What is to be drained. */
typedef struct {
    uint64_t identity; /* differs whenever the inputs do, other than by the seed and the surface */
    uint64_t stream;
    int64_t seed;
    nt_ground ground;
    /* Gives the first `count` inputs over block (x, y) of a map that is 2^zoom blocks wide. They
     * last until the next call. */
    bool (*sample)(void *context, int zoom, int64_t x, int64_t y, int count,
                   const nt_channel *inputs[NT_LAND_INPUTS], nt_error *error);
    void *context;
} nt_land;

typedef enum {
    NT_DRAINED_HEIGHT, /* in metres: under water, the bed's */
    NT_DRAINED_WATER,  /* the depth of river or lake */
    NT_DRAINED_FLOW,   /* in km² */
    NT_DRAINED_COVER,  /* from 0 to 1: how strongly a map should draw water */
} nt_drained_quantity;

/* One thread's working memory. */
typedef struct nt_drainer nt_drainer;

/* Without a store, it keeps a small one of its own. NULL without memory. */
nt_drainer *nt_drainer_create(nt_store_user user);
void nt_drainer_destroy(nt_drainer *drainer);

/* Fills the block's wanted pixels, where the land's ground is `ground`. It gives up soon after
 * `cancelled` (or NULL) is set. */
bool nt_drain_block(nt_drainer *drainer, const nt_land *land, const nt_block *block,
                    const nt_samples *ground, nt_drained_quantity quantity,
                    const atomic_bool *cancelled, nt_samples *out, nt_error *error);

/* Draining takes no land higher above its highest ground than the first, or lower below the sea or
 * its bed than the second, in metres. No flow passes the third. */
#define NT_GREATEST_DRAINED_RELIEF 20000
#define NT_DEEPEST_CUT 100.0F
#define NT_GREATEST_FLOW 1e9F

#endif
