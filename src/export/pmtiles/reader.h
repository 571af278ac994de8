/* Reading a PMTiles archive, in order to extend it. */
#ifndef NOISETILE_EXPORT_PMTILES_READER_H
#define NOISETILE_EXPORT_PMTILES_READER_H

#include "directory.h"
#include "header.h"

#include <cJSON.h>
#include <stdio.h>

/* Zeroed, it is an archive with no tiles. */
typedef struct {
    const char *path;
    FILE *file;
    nt_pmtiles_header header;
    cJSON *metadata;
    nt_buffer entries; /* those of all its tiles, in order */
} nt_pmtiles_reader;

/* Fills `found`, unless the file is missing or empty. Refuses another program's archive, and a
 * damaged one. nt_pmtiles_close must follow, even a failure. */
bool nt_pmtiles_open(nt_pmtiles_reader *reader, const char *path, nt_metadata *found,
                     nt_error *error);
void nt_pmtiles_close(nt_pmtiles_reader *reader);

bool nt_pmtiles_read_tile(const nt_pmtiles_reader *reader, const nt_pmtiles_entry *entry,
                          nt_bytes *tile, nt_error *error);

#endif
