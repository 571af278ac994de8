/* The files that the shards of one job wrote, read as one pyramid. */
#ifndef NOISETILE_EXPORT_PARTS_H
#define NOISETILE_EXPORT_PARTS_H

#include "shard.h"
#include "store.h"

typedef struct {
    nt_split split;             /* with nothing dealt */
    void *files[NT_MAX_SHARDS]; /* by shard, as nt_mbtiles_open_part gave them */
    const char *paths[NT_MAX_SHARDS];
    /* Where reading has got to. */
    int zoom;
    nt_split rest;
    nt_subtree subtree;
} nt_parts;

/* Refuses parts that are not those of the request's job, each once and finished. nt_parts_close
 * must follow, even a failure. */
bool nt_parts_open(nt_parts *parts, const nt_export *request, const nt_part_list *list,
                   nt_error *error);
void nt_parts_close(nt_parts *parts);

/* Sets the parameters that have no effect on the pixels as the job had them. Its query leaves them
 * out, but the metadata lists them, and the style follows `width`. */
bool nt_parts_complete_spec(const nt_parts *parts, nt_spec *spec, nt_error *error);

/* Goes to the next tile in the order of PMTiles ids, and returns the file that has it. There must
 * be one. */
void *nt_parts_next(nt_parts *parts, nt_window *tile);

/* The parts as a store that can only be asked what it has, and listed. */
nt_tile_store nt_parts_as_store(nt_parts *parts);

#endif
