/* Splitting a pyramid among shards, from its zooms and bounds alone.
 *
 * It is cut into subtrees: each tile of one middle zoom with all those under it, and each tile
 * above that zoom alone. A tile's rivers are solved from its parent's, so subtrees have little work
 * in common. They are dealt to the shards in turn along a Hilbert curve. Each shard thus gets a
 * like sample of land and sea, and no model of their costs is needed. */
#ifndef NOISETILE_EXPORT_SHARD_H
#define NOISETILE_EXPORT_SHARD_H

#include "export.h"
#include "tile_range.h"

/* A depth-first walk of the tiles under a root, by their PMTiles ids. Zeroed, it has ended. */
typedef struct {
    uint64_t root, next;
    int deepest; /* the zoom at which it turns back */
    bool goes_on;
} nt_walk;

/* A copy deals on from where the original was. */
typedef struct {
    nt_tile_range ranges[NT_MAX_EXPORT_ZOOM + 1]; /* by zoom */
    int min_zoom, max_zoom, root_zoom, shard_count;
    nt_walk roots;
    uint64_t dealt[NT_MAX_EXPORT_ZOOM + 1]; /* by the zoom of their roots */
} nt_split;

typedef struct {
    nt_walk tiles;
    int shard;
} nt_subtree;

nt_split nt_split_of(const nt_pyramid *pyramid, int shard_count);

/* False once all are dealt. A subtree may have no tiles. */
bool nt_split_deal(nt_split *split, nt_subtree *subtree);

/* Sets z, x and y to those of the subtree's next tile. Within a zoom, their ids rise. */
bool nt_subtree_next(const nt_split *split, nt_subtree *subtree, nt_window *tile);

/* The tiles of each shard. */
void nt_split_count(nt_split split, uint64_t counts[NT_MAX_SHARDS]);

#endif
