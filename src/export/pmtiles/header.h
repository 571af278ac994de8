/* The 127 bytes that start a PMTiles 3 archive. */
#ifndef NOISETILE_EXPORT_PMTILES_HEADER_H
#define NOISETILE_EXPORT_PMTILES_HEADER_H

#include "export/store.h"

typedef struct {
    uint64_t offset, size;
} nt_pmtiles_section;

enum { NT_PMTILES_UNCOMPRESSED = 1, NT_PMTILES_GZIP };
enum { NT_PMTILES_MVT = 1, NT_PMTILES_PNG };

/* Degrees are held times 10^7. */
typedef struct __attribute__((packed)) {
    uint8_t min_zoom, max_zoom;
    int32_t bounds[4];
    uint8_t center_zoom;
    int32_t center[2];
} nt_pmtiles_extent;

typedef struct __attribute__((packed)) {
    char magic[8];
    nt_pmtiles_section root, metadata, leaves, tiles;
    uint64_t tile_count, entry_count, distinct_count;
    uint8_t is_in_order, index_compression, tile_compression, tile_type;
    nt_pmtiles_extent extent;
} nt_pmtiles_header;

_Static_assert(sizeof(nt_pmtiles_header) == 127 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the header is read and written as it lies in memory");

#define NT_PMTILES_MAGIC "PMTiles\3"

nt_pmtiles_extent nt_pmtiles_pack_extent(const nt_extent *extent);
nt_extent nt_pmtiles_unpack_extent(nt_pmtiles_extent packed);

#endif
