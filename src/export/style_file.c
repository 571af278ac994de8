/* A style holds the checksum of its own text, which tells whether it has been edited since. */
#include "style_file.h"

#include "base/file.h"
#include "describe/export_style.h"
#include "draft.h"
#include "parallel.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#define BASE_URL_KEY "noisetile:base_url"
#define CHECKSUM_KEY "noisetile:checksum"
#define BLANK_CHECKSUM "0000000000000000"

enum { MAX_STYLE_SIZE = 16 << 20, DIGITS = sizeof BLANK_CHECKSUM - 1 };

/* Its digits, within the text; or NULL. */
static char *find_checksum(nt_bytes style)
{
    char *key = strstr((char *)style.data, "\"" CHECKSUM_KEY "\":");
    char *quote = key ? strchr(key + sizeof "\"" CHECKSUM_KEY "\"", '"') : NULL;
    return quote && strspn(quote + 1, "0123456789abcdef") == DIGITS ? quote + 1 : NULL;
}

/* That of the text with blank digits. */
static void compute_checksum(nt_bytes style, char *digits, char checksum[DIGITS + 1])
{
    char stated[DIGITS];
    memcpy(stated, digits, DIGITS);
    memset(digits, '0', DIGITS);
    snprintf(checksum, DIGITS + 1, "%016" PRIx64, XXH3_64bits(style.data, style.size));
    memcpy(digits, stated, DIGITS);
}

static bool states_checksum(nt_bytes style, const char *checksum)
{
    const char *digits = find_checksum(style);
    return digits && memcmp(digits, checksum, DIGITS) == 0;
}

static bool is_unedited(nt_bytes style)
{
    char *digits = find_checksum(style), checksum[DIGITS + 1];
    if (digits) {
        compute_checksum(style, digits, checksum);
    }
    return digits && states_checksum(style, checksum);
}

static void write_source_url(const nt_tile_store_kind *kind, const char *path, const char *base_url,
                             nt_writer *url)
{
    nt_write(url, kind->scheme);
    nt_write(url, base_url);
    for (const char *c = kind->ending ? basename(path) : "tile.json"; *c; c++) {
        char piece[4] = {*c};
        if (kind->is_hosted && strchr(" %#?\\:", *c)) {
            snprintf(piece, sizeof piece, "%%%02X", (uint8_t)*c);
        }
        nt_write(url, piece);
    }
}

static bool print_style(const nt_tile_store_kind *kind, const nt_export *request,
                        const nt_extent *extent, const char *base_url, nt_bytes *style,
                        nt_error *error)
{
    char url[NT_BASE_URL_SIZE + 4 * NAME_MAX];
    nt_writer writer = nt_writer_on(url, sizeof url);
    write_source_url(kind, request->path, base_url, &writer);
    nt_pyramid pyramid = extent->pyramid;
    pyramid.url = url;

    bool failed;
    nt_json root = nt_json_begin(&failed);
    nt_put_export_style(root, &request->spec, &pyramid, extent->center);
    nt_json metadata = nt_put_object(root, "metadata");
    nt_put_string(metadata, BASE_URL_KEY, base_url);
    nt_put_string(metadata, CHECKSUM_KEY, BLANK_CHECKSUM);
    return nt_json_finish(root, style, error);
}

/* An edited style needs no warning if it was made from this very one. */
static bool replace_unless_edited(const char *path, nt_bytes old, nt_bytes style,
                                  const nt_run_options *options, nt_error *error)
{
    char *digits = find_checksum(style), checksum[DIGITS + 1];
    compute_checksum(style, digits, checksum);
    memcpy(digits, checksum, DIGITS);
    if (!old.data || is_unedited(old)) {
        return nt_save_file(path, style, true, error);
    }
    if (!states_checksum(old, checksum)) {
        nt_run_warn(options,
                    "%s is your own or has your changes, so it was left as it is; for a new one, "
                    "move it away and export again",
                    path);
    }
    return true;
}

bool nt_export_style_path(const nt_export *request, char path[PATH_MAX])
{
    const nt_tile_store_kind *kind = nt_tile_store_kind_of(request->path, &(nt_error){0});
    if (!kind || !nt_format_suits_maps(nt_format_of(request->spec.format))) {
        return false;
    }
    const char *joint = kind->ending ? "." : *basename(request->path) ? "/" : "";
    return snprintf(path, PATH_MAX, "%s%sstyle.json", request->path, joint) < PATH_MAX;
}

static const char *base_url_in(const cJSON *style)
{
    const char *url = cJSON_GetStringValue(
        cJSON_GetObjectItem(cJSON_GetObjectItem(style, "metadata"), BASE_URL_KEY));
    return url ? url : "";
}

bool nt_save_style(const nt_tile_store_kind *kind, const nt_export *request,
                   const nt_extent *extent, const char *base_url, const nt_run_options *options,
                   nt_error *error)
{
    char path[PATH_MAX];
    nt_bytes old = {0}, style = {0};
    if (!nt_export_style_path(request, path)) {
        return true;
    }
    if (access(path, F_OK) == 0 && !nt_read_file(path, MAX_STYLE_SIZE, &old, error)) {
        return false;
    }
    nt_remove_drafts(path);
    const nt_text text = {(char *)old.data, old.size};
    cJSON *parsed = old.data ? nt_json_parse(text, &(nt_error){0}) : NULL;
    const char *base = !kind->is_hosted ? "" : *base_url ? base_url : base_url_in(parsed);
    bool ok = print_style(kind, request, extent, base, &style, error) &&
              replace_unless_edited(path, old, style, options, error);
    cJSON_Delete(parsed);
    free(old.data);
    free(style.data);
    return ok;
}
