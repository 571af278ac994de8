#include "reader.h"

#include "base/gzip.h"
#include "base/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_UNPACKED_SIZE = 64 << 20, MAX_LEAF_DEPTH = 3 };

static bool refuse_damage(const nt_pmtiles_reader *reader, nt_error *error)
{
    return nt_refuse(error, NULL, "%s is damaged or cut short; delete it, and export it again",
                     reader->path);
}

static bool refuse_stranger(const nt_pmtiles_reader *reader, nt_error *error)
{
    return nt_refuse(error, NULL, "%s exists, and is not from a noisetile export", reader->path);
}

static bool fits(nt_pmtiles_section part, uint64_t size)
{
    return part.size <= size && part.offset <= size - part.size;
}

/* Where an entry's bytes are in the file. */
static nt_pmtiles_section locate(const nt_pmtiles_reader *reader, const nt_pmtiles_entry *entry)
{
    const uint64_t start =
        entry->run > 0 ? reader->header.tiles.offset : reader->header.leaves.offset;
    return (nt_pmtiles_section){start + entry->offset, entry->size};
}

/* The caller frees the bytes, even after a failure. */
static bool read_section(const nt_pmtiles_reader *reader, nt_pmtiles_section section,
                         nt_bytes *bytes, nt_error *error)
{
    *bytes = (nt_bytes){malloc(section.size + 1), section.size};
    if (!bytes->data) {
        return nt_fail_memory(error);
    }
    return (fseeko(reader->file, (off_t)section.offset, SEEK_SET) == 0 &&
            fread(bytes->data, 1, bytes->size, reader->file) == bytes->size) ||
           (feof(reader->file) ? refuse_damage(reader, error)
                               : nt_fail_errno(error, "cannot read %s", reader->path));
}

static bool read_gzipped(const nt_pmtiles_reader *reader, nt_pmtiles_section section,
                         nt_bytes *plain, nt_error *error)
{
    nt_bytes packed;
    bool ok = read_section(reader, section, &packed, error) &&
              nt_gunzip(packed, MAX_UNPACKED_SIZE, plain, error);
    free(packed.data);
    return ok || (error->fault == NT_FAULT_INPUT && refuse_damage(reader, error));
}

bool nt_pmtiles_read_tile(const nt_pmtiles_reader *reader, const nt_pmtiles_entry *entry,
                          nt_bytes *tile, nt_error *error)
{
    return read_section(reader, locate(reader, entry), tile, error);
}

/* Whether it lies within its section, after the tiles read so far, and within the deepest zoom. */
static bool is_sound(const nt_pmtiles_reader *reader, const nt_pmtiles_entry *entry)
{
    const nt_pmtiles_directory tiles = nt_pmtiles_directory_in(&reader->entries);
    const nt_pmtiles_entry *last = tiles.count > 0 ? &tiles.entries[tiles.count - 1] : NULL;
    const uint64_t id_limit = nt_pmtiles_id(&(nt_window){.z = NT_MAX_EXPORT_ZOOM + 1});
    return fits((nt_pmtiles_section){entry->offset, entry->size},
                entry->run > 0 ? reader->header.tiles.size : reader->header.leaves.size) &&
           fits((nt_pmtiles_section){entry->id, entry->run}, id_limit) &&
           (!last || entry->id >= last->id + last->run);
}

static bool read_directory(nt_pmtiles_reader *reader, nt_pmtiles_section section, int depth,
                           nt_error *error)
{
    nt_bytes plain = {0};
    nt_buffer decoded = {0};
    bool ok = read_gzipped(reader, section, &plain, error) &&
              ((nt_pmtiles_decode_directory(plain, &decoded) && decoded.size > 0) ||
               refuse_damage(reader, error));
    free(plain.data);
    const nt_pmtiles_directory directory = nt_pmtiles_directory_in(&decoded);
    for (size_t i = 0; ok && i < directory.count; i++) {
        const nt_pmtiles_entry *entry = &directory.entries[i];
        if (!is_sound(reader, entry) || (entry->run == 0 && depth == MAX_LEAF_DEPTH)) {
            ok = refuse_damage(reader, error);
        } else if (entry->run == 0) {
            ok = read_directory(reader, locate(reader, entry), depth + 1, error);
        } else {
            nt_append(&reader->entries, entry, sizeof *entry);
        }
    }
    free(decoded.data);
    return decoded.failed || reader->entries.failed ? nt_fail_memory(error) : ok;
}

static bool read_header(nt_pmtiles_reader *reader, uint64_t file_size, nt_error *error)
{
    nt_pmtiles_header *header = &reader->header;
    if (fread(header, sizeof *header, 1, reader->file) != 1 ||
        memcmp(header->magic, NT_PMTILES_MAGIC, sizeof header->magic) != 0 ||
        header->index_compression != NT_PMTILES_GZIP) {
        return refuse_stranger(reader, error);
    }
    return (fits(header->root, file_size) && fits(header->metadata, file_size) &&
            fits(header->leaves, file_size) && fits(header->tiles, file_size)) ||
           refuse_damage(reader, error);
}

static bool read_metadata(nt_pmtiles_reader *reader, nt_metadata *found, nt_error *error)
{
    nt_bytes text = {0};
    if (!read_gzipped(reader, reader->header.metadata, &text, error)) {
        return false;
    }
    reader->metadata = nt_json_parse((nt_text){(char *)text.data, text.size}, error);
    free(text.data);
    const char *query = cJSON_GetStringValue(cJSON_GetObjectItem(reader->metadata, "query"));
    if (!query) {
        return refuse_stranger(reader, error);
    }
    found->exists = true;
    found->extent = nt_pmtiles_unpack_extent(reader->header.extent);
    snprintf(found->query, sizeof found->query, "%s", query);
    return true;
}

bool nt_pmtiles_open(nt_pmtiles_reader *reader, const char *path, nt_metadata *found,
                     nt_error *error)
{
    *reader = (nt_pmtiles_reader){.path = path};
    struct stat file;
    if (stat(path, &file) != 0) {
        return errno == ENOENT || nt_fail_errno(error, "cannot read %s", path);
    }
    if (!S_ISREG(file.st_mode)) {
        return refuse_stranger(reader, error);
    }
    if (file.st_size == 0) {
        return true;
    }
    reader->file = fopen(path, "rbe");
    return (reader->file || nt_fail_errno(error, "cannot read %s", path)) &&
           read_header(reader, (uint64_t)file.st_size, error) &&
           read_metadata(reader, found, error) &&
           read_directory(reader, reader->header.root, 0, error);
}

void nt_pmtiles_close(nt_pmtiles_reader *reader)
{
    if (reader->file) {
        fclose(reader->file);
    }
    cJSON_Delete(reader->metadata);
    free(reader->entries.data);
}
