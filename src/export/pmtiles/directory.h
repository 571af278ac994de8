/* PMTiles' index: tiles are numbered along a Hilbert curve, and directories list them in order. See
 * the PMTiles version 3 specification, at https://github.com/protomaps/PMTiles. */
#ifndef NOISETILE_EXPORT_PMTILES_DIRECTORY_H
#define NOISETILE_EXPORT_PMTILES_DIRECTORY_H

#include "base/buffer.h"
#include "geo/window.h"

/* These read and set only z, x and y. The zoom is at most 31. */
uint64_t nt_pmtiles_id(const nt_window *tile);
nt_window nt_pmtiles_tile(uint64_t id);

/* The bytes of `run` equal tiles, from `id` on; or, with a run of 0, those of a leaf directory. */
typedef struct {
    uint64_t id, offset;
    uint32_t size, run;
} nt_pmtiles_entry;

typedef struct {
    const nt_pmtiles_entry *entries;
    size_t count;
} nt_pmtiles_directory;

/* The entries that were appended to a buffer. */
static inline nt_pmtiles_directory nt_pmtiles_directory_in(const nt_buffer *entries)
{
    return (nt_pmtiles_directory){(const void *)entries->data,
                                  entries->size / sizeof(nt_pmtiles_entry)};
}

/* The entry whose run holds `id`, or NULL. */
const nt_pmtiles_entry *nt_pmtiles_find(nt_pmtiles_directory directory, uint64_t id);

/* One directory, gzipped. */
bool nt_pmtiles_encode_directory(const nt_pmtiles_entry *entries, size_t count, nt_bytes *packed,
                                 nt_error *error);

/* Reads one directory, once it is gunzipped, into an empty buffer. False if it is cut short. */
bool nt_pmtiles_decode_directory(nt_bytes bytes, nt_buffer *entries);

#endif
