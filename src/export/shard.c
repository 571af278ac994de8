#include "shard.h"

#include "pmtiles/directory.h"

#include <string.h>

/* With so many, a shard's work is within a few hundredths of the mean. */
enum { ENOUGH_SUBTREES_PER_SHARD = 1024 };

/* More subtrees even out the shards, and larger ones have less in common. So a shard gets about as
 * many as each has tiles at the deepest zoom. */
static int choose_root_zoom(const nt_split *split)
{
    const uint64_t shards = (uint64_t)split->shard_count;
    const uint64_t deepest = nt_tile_range_count(&split->ranges[split->max_zoom]);
    for (int zoom = 0; zoom < split->max_zoom; zoom++) {
        const uint64_t roots = nt_tile_range_count(&split->ranges[zoom]);
        if (roots / shards >= ENOUGH_SUBTREES_PER_SHARD || roots * roots / shards >= deepest) {
            return zoom;
        }
    }
    return split->max_zoom;
}

nt_split nt_split_of(const nt_pyramid *pyramid, int shard_count)
{
    nt_split split = {
        .min_zoom = pyramid->min_zoom, .max_zoom = pyramid->max_zoom, .shard_count = shard_count};
    for (int zoom = 0; zoom <= split.max_zoom; zoom++) {
        split.ranges[zoom] = nt_tile_range_of(pyramid->bounds, zoom);
    }
    split.root_zoom = choose_root_zoom(&split);
    split.roots = (nt_walk){.deepest = split.root_zoom, .goes_on = true};
    return split;
}

/* The pyramid's tiles at or under `tile`, down to a zoom. */
static uint64_t count_under(const nt_split *split, const nt_window *tile, int64_t deepest)
{
    uint64_t count = 0;
    for (int64_t zoom = tile->z > split->min_zoom ? tile->z : split->min_zoom; zoom <= deepest;
         zoom++) {
        count += nt_tile_range_count_under(&split->ranges[zoom], tile);
    }
    return count;
}

/* Goes to the next tile that is the pyramid's, or lies above some that are. The children of the
 * tile with id n have the ids 4n + 1 to 4n + 4. */
static bool step(const nt_split *split, nt_walk *walk, nt_window *tile)
{
    bool is_found = false;
    while (!is_found && walk->goes_on) {
        uint64_t id = walk->next;
        *tile = nt_pmtiles_tile(id);
        is_found = count_under(split, tile, split->max_zoom) > 0;
        if (is_found && tile->z < walk->deepest) {
            walk->next = 4 * id + 1;
        } else {
            while (id != walk->root && id % 4 == 0) {
                id = id / 4 - 1;
            }
            walk->next = id + 1;
            walk->goes_on = id != walk->root;
        }
    }
    return is_found;
}

bool nt_split_deal(nt_split *split, nt_subtree *subtree)
{
    nt_window root;
    if (!step(split, &split->roots, &root)) {
        return false;
    }
    const uint64_t id = nt_pmtiles_id(&root);
    const int zoom = (int)root.z;
    *subtree = (nt_subtree){{id, id, zoom < split->root_zoom ? zoom : split->max_zoom, true},
                            (int)(split->dealt[zoom]++ % (uint64_t)split->shard_count)};
    return true;
}

bool nt_subtree_next(const nt_split *split, nt_subtree *subtree, nt_window *tile)
{
    for (nt_window next; step(split, &subtree->tiles, &next);) {
        if (count_under(split, &next, next.z) > 0) {
            tile->z = next.z;
            tile->x = next.x;
            tile->y = next.y;
            return true;
        }
    }
    return false;
}

void nt_split_count(nt_split split, uint64_t counts[NT_MAX_SHARDS])
{
    memset(counts, 0, NT_MAX_SHARDS * sizeof *counts);
    for (nt_subtree subtree; nt_split_deal(&split, &subtree);) {
        const nt_window root = nt_pmtiles_tile(subtree.tiles.root);
        counts[subtree.shard] += count_under(&split, &root, subtree.tiles.deepest);
    }
}
