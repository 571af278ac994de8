#include "gzip.h"

#include <endian.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { LEVEL = 6 };

bool nt_gzip(nt_bytes plain, nt_bytes *packed, nt_error *error)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    const size_t bound = libdeflate_gzip_compress_bound(NULL, plain.size);
    uint8_t *data = compressor != NULL ? malloc(bound) : NULL;
    if (data != NULL) {
        const size_t size =
            libdeflate_gzip_compress(compressor, plain.data, plain.size, data, bound);
        uint8_t *trimmed = realloc(data, size);
        *packed = (nt_bytes){trimmed != NULL ? trimmed : data, size};
    }
    libdeflate_free_compressor(compressor);
    return data != NULL || nt_fail_memory(error);
}

/* Gzip ends with the size of what it holds. */
static size_t stated_size(nt_bytes packed)
{
    uint32_t size = 0;
    if (packed.size >= sizeof size) {
        memcpy(&size, packed.data + packed.size - sizeof size, sizeof size);
    }
    return le32toh(size);
}

bool nt_gunzip(nt_bytes packed, size_t limit, nt_bytes *plain, nt_error *error)
{
    const size_t size = stated_size(packed);
    if (size > limit) {
        return nt_refuse(error, NULL, "its gzip data claims more than %zu bytes", limit);
    }
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    uint8_t *data = calloc(size + 1, 1);
    const bool ok = decompressor == NULL || data == NULL
                        ? nt_fail_memory(error)
                        : libdeflate_gzip_decompress(decompressor, packed.data, packed.size, data,
                                                     size, NULL) == LIBDEFLATE_SUCCESS ||
                              nt_refuse(error, NULL, "its gzip data is damaged");
    libdeflate_free_decompressor(decompressor);
    if (ok) {
        *plain = (nt_bytes){data, size};
    } else {
        free(data);
    }
    return ok;
}
