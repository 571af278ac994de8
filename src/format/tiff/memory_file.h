/* A file in memory, for libtiff to write. */
#ifndef NOISETILE_FORMAT_TIFF_MEMORY_FILE_H
#define NOISETILE_FORMAT_TIFF_MEMORY_FILE_H

#include "base/buffer.h"

#include <tiffio.h>

/* Zeroed, it is empty. */
typedef struct {
    nt_buffer contents;
    size_t position;
} nt_memory_file;

/* As TIFFOpen. The contents outlast TIFFCleanup. */
TIFF *nt_tiff_open_in_memory(nt_memory_file *file, const char *mode);

#endif
