/* The header and the root directory must lie in the first 16 KiB, and are known last. So that much
 * is set aside, and the tiles, the metadata and the leaves follow it. */
#include "writer.h"

#include "base/gzip.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HEAD_SIZE = 16384 };

/* Clients fetch a leaf whole. One of this many entries is about 10 kB. */
enum { LEAF_ENTRIES = 4096 };

bool nt_pmtiles_begin(nt_pmtiles_writer *writer, const char *path, const nt_format *format,
                      nt_pmtiles_extent extent, nt_error *error)
{
    *writer = (nt_pmtiles_writer){
        .header = {NT_PMTILES_MAGIC, .tiles.offset = HEAD_SIZE, .is_in_order = true,
                   .index_compression = NT_PMTILES_GZIP,
                   .tile_compression =
                       format->takes == NT_PIXELS ? NT_PMTILES_UNCOMPRESSED : NT_PMTILES_GZIP,
                   .tile_type = format->takes == NT_PIXELS ? NT_PMTILES_PNG : NT_PMTILES_MVT,
                   .extent = extent},
        .root_limit = HEAD_SIZE - sizeof writer->header,
    };
    if (!nt_draft_open(&writer->file, path, error)) {
        return false;
    }
    writer->file.must_sync = true; /* the tiles' other copy is deleted once it has its name */
    if (!nt_draft_seek(&writer->file, HEAD_SIZE, error) ||
        !nt_draft_open(&writer->entries, path, error)) {
        return nt_draft_close(&writer->file, false, error);
    }
    unlink(writer->entries.temporary); /* so that no kill leaves it behind */
    return true;
}

static bool end_run(nt_pmtiles_writer *writer, nt_error *error)
{
    if (writer->last.run == 0) {
        return true;
    }
    writer->header.entry_count++;
    return nt_draft_write(&writer->entries,
                          (nt_bytes){(uint8_t *)&writer->last, sizeof writer->last}, error);
}

bool nt_pmtiles_add(nt_pmtiles_writer *writer, uint64_t id, nt_bytes tile, nt_error *error)
{
    nt_pmtiles_header *header = &writer->header;
    nt_pmtiles_entry *last = &writer->last;
    const bool repeats = last->run > 0 && tile.size == last->size &&
                         memcmp(tile.data, writer->last_tile.data, tile.size) == 0;
    free(writer->last_tile.data);
    writer->last_tile = tile;
    header->tile_count++;
    /* A run ends with its zoom, since `pmtiles verify` finds the zooms from where runs start. */
    if (repeats && id == last->id + last->run && last->run < UINT32_MAX &&
        nt_pmtiles_tile(id).z == nt_pmtiles_tile(last->id).z) {
        last->run++;
        return true;
    }
    if (!end_run(writer, error)) {
        return false;
    }
    *last =
        (nt_pmtiles_entry){id, repeats ? last->offset : header->tiles.size, (uint32_t)tile.size, 1};
    if (repeats) {
        return true;
    }
    header->distinct_count++;
    header->tiles.size += tile.size;
    return nt_draft_write(&writer->file, tile, error);
}

/* A directory of at most `most` of the entries, from the `first` on, and the id that it starts at.
 */
static bool encode_entries(const nt_pmtiles_writer *writer, uint64_t first, uint64_t most,
                           nt_bytes *packed, uint64_t *id, nt_error *error)
{
    const uint64_t left = writer->header.entry_count - first;
    const size_t count = left < most ? left : most, size = count * sizeof(nt_pmtiles_entry);
    nt_pmtiles_entry *entries = malloc(size);
    if (!entries) {
        return nt_fail_memory(error);
    }
    const bool ok =
        pread(writer->entries.fd, entries, size, (off_t)(first * sizeof *entries)) == (ssize_t)size
            ? nt_pmtiles_encode_directory(entries, count, packed, error)
            : nt_fail_errno(error, "cannot write %s", writer->file.path);
    *id = ok ? entries[0].id : 0;
    free(entries);
    return ok;
}

/* They replace any that end the file. */
static bool write_leaves(nt_pmtiles_writer *writer, uint64_t leaf_entries, nt_bytes *root,
                         nt_error *error)
{
    nt_pmtiles_header *header = &writer->header;
    nt_buffer pointers = {0};
    header->leaves.size = 0;
    bool ok = nt_draft_seek(&writer->file, header->leaves.offset, error) &&
              (ftruncate(writer->file.fd, (off_t)header->leaves.offset) == 0 ||
               nt_fail_errno(error, "cannot write %s", writer->file.path));
    for (uint64_t first = 0; ok && first < header->entry_count; first += leaf_entries) {
        nt_bytes leaf = {0};
        nt_pmtiles_entry pointer = {.offset = header->leaves.size};
        ok = encode_entries(writer, first, leaf_entries, &leaf, &pointer.id, error) &&
             nt_draft_write(&writer->file, leaf, error);
        pointer.size = (uint32_t)leaf.size;
        nt_append(&pointers, &pointer, sizeof pointer);
        header->leaves.size += leaf.size;
        free(leaf.data);
    }
    const nt_pmtiles_directory top = nt_pmtiles_directory_in(&pointers);
    ok = ok && (!pointers.failed || nt_fail_memory(error)) &&
         nt_pmtiles_encode_directory(top.entries, top.count, root, error);
    free(pointers.data);
    return ok;
}

/* With leaves, if it needs any, and those as small as lets it fit. */
static bool make_root(nt_pmtiles_writer *writer, nt_bytes *root, nt_error *error)
{
    bool ok = writer->header.entry_count > LEAF_ENTRIES ||
              encode_entries(writer, 0, LEAF_ENTRIES, root, &(uint64_t){0}, error);
    for (uint64_t size = LEAF_ENTRIES; ok && (root->size == 0 || root->size > writer->root_limit);
         size *= 2) {
        free(root->data);
        *root = (nt_bytes){0};
        ok = write_leaves(writer, size, root, error);
    }
    return ok;
}

bool nt_pmtiles_write_index(nt_pmtiles_writer *writer, nt_bytes metadata, nt_error *error)
{
    nt_pmtiles_header *header = &writer->header;
    nt_draft *file = &writer->file;
    nt_bytes root = {0}, packed = {0};
    bool ok = end_run(writer, error) && nt_gzip(metadata, &packed, error) &&
              nt_draft_write(file, packed, error);
    header->metadata = (nt_pmtiles_section){HEAD_SIZE + header->tiles.size, packed.size};
    header->leaves.offset = header->metadata.offset + packed.size;
    ok = ok && make_root(writer, &root, error);
    header->root = (nt_pmtiles_section){sizeof *header, root.size};
    ok = ok && nt_draft_seek(file, 0, error) &&
         nt_draft_write(file, (nt_bytes){(uint8_t *)header, sizeof *header}, error) &&
         nt_draft_write(file, root, error);
    free(root.data);
    free(packed.data);
    return ok;
}

bool nt_pmtiles_end(nt_pmtiles_writer *writer, bool complete, nt_error *error)
{
    nt_draft_close(&writer->entries, false, error);
    free(writer->last_tile.data);
    return nt_draft_close(&writer->file, complete, error);
}
