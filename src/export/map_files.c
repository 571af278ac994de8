#include "map_files.h"

#include "base/buffer.h"
#include "base/file.h"
#include "describe/export_style.h"
#include "draft.h"
#include "parallel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BASE_URL_KEY "noisetile:base_url"

enum { MAX_STYLE_SIZE = 16 << 20, NAME_SIZE = 3 * NAME_MAX + 1 };

/* FOLDER/NAME, or FILE.NAME. False if maps cannot draw the export, or it is only a part. */
static bool find_path(const nt_export *request, const char *name, char path[PATH_MAX])
{
    const nt_tile_store_kind *kind = nt_tile_store_kind_of(request->path, &(nt_error){0});
    if (!kind || request->shard.count > 0 || !nt_format_of(request->spec.format)->suits_maps) {
        return false;
    }
    const char *joint = kind->ending ? "." : *basename(request->path) ? "/" : "";
    return snprintf(path, PATH_MAX, "%s%s%s", request->path, joint, name) < PATH_MAX;
}

bool nt_export_style_path(const nt_export *request, char path[PATH_MAX])
{
    return find_path(request, "style.json", path);
}

bool nt_export_page_path(const nt_export *request, char path[PATH_MAX])
{
    const nt_tile_store_kind *kind = nt_tile_store_kind_of(request->path, &(nt_error){0});
    return kind && kind->is_hosted && find_path(request, "index.html", path);
}

/* The file that a style's sources name. A hosted one is escaped, for a URL and for HTML. */
static void write_source_name(const nt_tile_store_kind *kind, const char *path, nt_writer *name)
{
    const char *file = kind->ending ? basename(path) : "tile.json";
    if (kind->is_hosted) {
        nt_write_escaped(name, nt_text_of(file), "-._~");
    } else {
        nt_write(name, file);
    }
}

static bool save(const char *path, nt_bytes bytes, nt_error *error)
{
    nt_remove_drafts(path);
    return nt_save_file(path, bytes, true, error);
}

/* ---- The style. A default copy lies beside it: while the two are equal, it is unedited. ---- */

typedef struct {
    char path[PATH_MAX];
    nt_bytes old; /* no data if there was no such file */
} style_file;

static bool read_old(style_file *file, nt_error *error)
{
    return access(file->path, F_OK) != 0 ||
           nt_read_file(file->path, MAX_STYLE_SIZE, &file->old, error);
}

static bool held(const style_file *file, nt_bytes text)
{
    return file->old.data && file->old.size == text.size &&
           memcmp(file->old.data, text.data, text.size) == 0;
}

static bool print_style(const nt_tile_store_kind *kind, const nt_export *request,
                        const nt_extent *extent, const char *base_url, nt_bytes *style,
                        nt_error *error)
{
    char url[NT_BASE_URL_SIZE + NAME_SIZE + 16];
    nt_writer writer = nt_writer_on(url, sizeof url);
    nt_write(&writer, kind->scheme);
    nt_write(&writer, base_url);
    write_source_name(kind, request->path, &writer);
    nt_pyramid pyramid = extent->pyramid;
    pyramid.url = url;

    bool failed;
    nt_json root = nt_json_begin(&failed);
    nt_put_export_style(root, &request->spec, &pyramid, extent->full_zoom, extent->center);
    nt_put_string(nt_put_object(root, "metadata"), BASE_URL_KEY, base_url);
    return nt_json_finish(root, style, error);
}

static bool renew(const style_file *style, const style_file *copy, nt_bytes text,
                  const nt_run_options *options, nt_error *error)
{
    if (!style->old.data || held(copy, style->old) || held(style, text)) {
        return save(style->path, text, error) && save(copy->path, text, error);
    }
    if (!held(copy, text)) {
        nt_run_warn(options,
                    "%s may have changes of yours, so it was left as it is; the new style is %s, "
                    "which you can copy over it",
                    style->path, copy->path);
    }
    return save(copy->path, text, error);
}

static const char *base_url_in(const cJSON *style)
{
    const char *url = cJSON_GetStringValue(
        cJSON_GetObjectItem(cJSON_GetObjectItem(style, "metadata"), BASE_URL_KEY));
    return url ? url : "";
}

static bool save_style(const nt_tile_store_kind *kind, const nt_export *request,
                       const nt_extent *extent, const char *base_url, const nt_run_options *options,
                       nt_error *error)
{
    style_file style = {0}, copy = {0};
    if (!nt_export_style_path(request, style.path) ||
        !find_path(request, "style.default.json", copy.path)) {
        return true;
    }
    bool ok = read_old(&style, error) && read_old(&copy, error);
    const nt_bytes last = copy.old.data ? copy.old : style.old;
    cJSON *parsed =
        last.data ? nt_json_parse((nt_text){(char *)last.data, last.size}, &(nt_error){0}) : NULL;
    const char *base = !kind->is_hosted ? "" : *base_url ? base_url : base_url_in(parsed);
    nt_bytes text = {0};
    ok = ok && print_style(kind, request, extent, base, &text, error) &&
         renew(&style, &copy, text, options, error);
    cJSON_Delete(parsed);
    free(style.old.data);
    free(copy.old.data);
    free(text.data);
    return ok;
}

/* ---- The page. It learns all but the export's name when it opens, so it is written once. ---- */

static bool save_page(const nt_tile_store_kind *kind, const nt_export *request, nt_error *error)
{
    char path[PATH_MAX], tag[NAME_SIZE + 64];
    if (!nt_export_page_path(request, path) || access(path, F_OK) == 0) {
        return true;
    }
    nt_writer writer = nt_writer_on(tag, sizeof tag);
    nt_write(&writer, "<data id=\"source\" value=\"");
    write_source_name(kind, request->path, &writer);
    nt_write(&writer, "\"></data>\n");
    nt_buffer page = {0};
    nt_append(&page, request->page.data, request->page.size);
    nt_append(&page, tag, strlen(tag));
    nt_bytes bytes = {0};
    const bool ok = nt_buffer_finish(&page, &bytes, error) && save(path, bytes, error);
    free(bytes.data);
    return ok;
}

void nt_find_base_url(const char *url, char base[NT_BASE_URL_SIZE + 1])
{
    const char *template = url ? strstr(url, NT_TILE_TEMPLATE) : NULL;
    snprintf(base, NT_BASE_URL_SIZE + 1, "%.*s", template ? (int)(template - url) : 0,
             template ? url : "");
}

bool nt_save_map_files(const nt_tile_store_kind *kind, const nt_export *request,
                       const nt_extent *extent, const char *base_url, const nt_run_options *options,
                       nt_error *error)
{
    return save_style(kind, request, extent, base_url, options, error) &&
           save_page(kind, request, error);
}
