/* Writing a tiled GeoTIFF, in the order of a Cloud Optimized one: the directories of the image and
 * of its overviews, and then their tiles, the smallest overview's first. */
#ifndef NOISETILE_FORMAT_TIFF_WRITER_H
#define NOISETILE_FORMAT_TIFF_WRITER_H

#include "format/format.h"
#include "memory_file.h"

enum { NT_TIFF_TILE_SIDE = 256 };

/* Compresses a tile, which at the image's right or bottom may be smaller than the others. `stride`
 * is the bytes from row to row. Any thread may call it. */
bool nt_tiff_compress(const nt_image_shape *tile, const uint8_t *pixels, size_t stride,
                      nt_bytes *packed, nt_error *error);

/* Set `path` and `fd` for a file, which must be empty and open for reading too. Zeroed, it writes
 * to its `memory`. */
typedef struct {
    const char *path; /* for messages */
    int fd;
    nt_memory_file memory;
    TIFF *file;
    uint32_t next_tile;
} nt_tiff_writer;

/* Level 0 is the image, and the rest are its overviews. nt_tiff_end follows even a failure. */
bool nt_tiff_begin(nt_tiff_writer *writer, const nt_image_shape *levels, size_t level_count,
                   const nt_image_meaning *meaning, nt_error *error);

/* Adds what nt_tiff_compress gave. Levels come last to first, and their tiles row by row. */
bool nt_tiff_add_tile(nt_tiff_writer *writer, nt_bytes packed, nt_error *error);

/* It leaves the descriptor open, and the memory to the caller. */
void nt_tiff_end(nt_tiff_writer *writer);

#endif
