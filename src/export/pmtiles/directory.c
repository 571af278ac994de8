#include "directory.h"

#include "base/gzip.h"

#include <stdlib.h>

/* ---- The Hilbert curve ---- */

/* 1 + 4 + 16 + ..., for the zooms before this one. */
static uint64_t first_id(int64_t zoom)
{
    return ((UINT64_C(1) << 2 * zoom) - 1) / 3;
}

/* The curve takes a square's quadrants in the order NW, SW, SE, NE. It is mirrored about a diagonal
 * in the first and the last, each of which is `side` tiles wide. Mirroring undoes itself. */
static void mirror(nt_window *tile, uint64_t quadrant, int64_t side)
{
    const int64_t x = tile->x & (side - 1), y = tile->y & (side - 1);
    tile->x = quadrant == 0 ? y : quadrant == 3 ? side - 1 - y : x;
    tile->y = quadrant == 0 ? x : quadrant == 3 ? side - 1 - x : y;
}

uint64_t nt_pmtiles_id(const nt_window *tile)
{
    nt_window rest = *tile;
    uint64_t along = 0;
    for (int64_t side = INT64_C(1) << tile->z >> 1; side > 0; side /= 2) {
        const uint64_t quadrant = (rest.x >= side ? 3U : 0U) ^ (rest.y >= side);
        along = 4 * along + quadrant;
        mirror(&rest, quadrant, side);
    }
    return first_id(tile->z) + along;
}

nt_window nt_pmtiles_tile(uint64_t id)
{
    nt_window tile = {0};
    while (id >= first_id(tile.z + 1)) {
        tile.z++;
    }
    uint64_t along = id - first_id(tile.z);
    for (int64_t side = 1; side < INT64_C(1) << tile.z; side *= 2, along /= 4) {
        const uint64_t quadrant = along % 4;
        mirror(&tile, quadrant, side);
        tile.x += quadrant >= 2 ? side : 0;
        tile.y += quadrant == 1 || quadrant == 2 ? side : 0;
    }
    return tile;
}

static int compare_with_run(const void *key, const void *element)
{
    const uint64_t id = *(const uint64_t *)key;
    const nt_pmtiles_entry *entry = element;
    return id < entry->id ? -1 : id - entry->id >= entry->run;
}

const nt_pmtiles_entry *nt_pmtiles_find(nt_pmtiles_directory directory, uint64_t id)
{
    return directory.count == 0 ? NULL
                                : bsearch(&id, directory.entries, directory.count,
                                          sizeof *directory.entries, compare_with_run);
}

/* ---- Writing. A directory is its count, and then a column of varints for each field. ---- */

/* An offset is written plus one, so that 0 can stand for the end of the entry before. */
bool nt_pmtiles_encode_directory(const nt_pmtiles_entry *entries, size_t count, nt_bytes *packed,
                                 nt_error *error)
{
    nt_buffer out = {0};
    nt_append_varint(&out, count);
    for (size_t i = 0; i < count; i++) {
        nt_append_varint(&out, entries[i].id - (i > 0 ? entries[i - 1].id : 0));
    }
    for (size_t i = 0; i < count; i++) {
        nt_append_varint(&out, entries[i].run);
    }
    for (size_t i = 0; i < count; i++) {
        nt_append_varint(&out, entries[i].size);
    }
    for (size_t i = 0; i < count; i++) {
        bool follows = i > 0 && entries[i].offset == entries[i - 1].offset + entries[i - 1].size;
        nt_append_varint(&out, follows ? 0 : entries[i].offset + 1);
    }
    nt_bytes plain = {0};
    bool ok = nt_buffer_finish(&out, &plain, error) && nt_gzip(plain, packed, error);
    free(plain.data);
    return ok;
}

/* ---- Reading ---- */

typedef struct {
    nt_bytes rest;
    bool is_short;
} varint_reader;

static uint64_t read_varint(varint_reader *reader)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && reader->rest.size > 0; shift += 7) {
        const uint8_t byte = *reader->rest.data++;
        reader->rest.size--;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    reader->is_short = true;
    return 0;
}

bool nt_pmtiles_decode_directory(nt_bytes bytes, nt_buffer *entries)
{
    varint_reader reader = {bytes, false};
    nt_pmtiles_entry next = {0};
    for (uint64_t left = read_varint(&reader); left > 0 && !reader.is_short; left--) {
        next.id += read_varint(&reader);
        nt_append(entries, &next, sizeof next);
    }
    nt_pmtiles_entry *read = (void *)entries->data;
    const size_t count = nt_pmtiles_directory_in(entries).count;
    for (size_t i = 0; i < count; i++) {
        read[i].run = (uint32_t)read_varint(&reader);
    }
    for (size_t i = 0; i < count; i++) {
        read[i].size = (uint32_t)read_varint(&reader);
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t offset = read_varint(&reader);
        read[i].offset = offset == 0 && i > 0 ? read[i - 1].offset + read[i - 1].size : offset - 1;
    }
    return !reader.is_short;
}
