/* Writing a PMTiles archive in one pass, with no more of its index in memory than a leaf and the
 * root. */
#ifndef NOISETILE_EXPORT_PMTILES_WRITER_H
#define NOISETILE_EXPORT_PMTILES_WRITER_H

#include "directory.h"
#include "export/draft.h"
#include "header.h"

typedef struct {
    nt_draft file;
    nt_pmtiles_header header;
    size_t root_limit;     /* in bytes */
    nt_draft entries;      /* a scratch file of them */
    nt_pmtiles_entry last; /* not yet among them, since its run may grow */
    nt_bytes last_tile;
} nt_pmtiles_writer;

/* After a success, nt_pmtiles_end must follow. */
bool nt_pmtiles_begin(nt_pmtiles_writer *writer, const char *path, const nt_format *format,
                      nt_pmtiles_extent extent, nt_error *error);

/* Ids must rise. Takes over `tile`, which is stored only once if it equals the one before. */
bool nt_pmtiles_add(nt_pmtiles_writer *writer, uint64_t id, nt_bytes tile, nt_error *error);

/* Writes the index and the JSON `metadata`, after at least one tile. */
bool nt_pmtiles_write_index(nt_pmtiles_writer *writer, nt_bytes metadata, nt_error *error);

/* As nt_draft_close. */
bool nt_pmtiles_end(nt_pmtiles_writer *writer, bool complete, nt_error *error);

#endif
