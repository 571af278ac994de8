#include "pyramid.h"

#include "base/clock.h"
#include "base/number.h"
#include "geo/mercator.h"
#include "web/web.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads numbers that `separator` divides. Returns how many, or 0 unless they are all of `text`. */
static size_t read_numbers(const char *text, char separator, double *numbers, size_t most)
{
    for (size_t count = 0; count < most; count++) {
        const char *end = strchrnul(text, separator);
        if (!nt_number_parse((nt_text){text, (size_t)(end - text)}, &numbers[count])) {
            return 0;
        }
        if (!*end) {
            return count + 1;
        }
        text = end + 1;
    }
    return 0;
}

static bool read_zoom(const char *text, nt_pyramid *pyramid, nt_error *error)
{
    double zooms[2] = {0};
    size_t count = read_numbers(text, '-', zooms, 2);
    double low = zooms[0];
    double high = zooms[count == 2];
    if (count == 0 || low != floor(low) || high != floor(high) || low > high ||
        high > NT_MAX_EXPORT_ZOOM) {
        return nt_refuse(error, "zoom",
                         "--zoom must give a zoom or a rising range, as 0-5, within 0-%d",
                         NT_MAX_EXPORT_ZOOM);
    }
    pyramid->min_zoom = (int)low;
    pyramid->max_zoom = (int)high;
    return true;
}

static bool read_bbox(const char *text, double sides[4], nt_error *error)
{
    if (read_numbers(*text ? text : "-180,-90,180,90", ',', sides, 4) != 4 ||
        fabs(sides[0]) > 180 || fabs(sides[2]) > 180 || sides[1] < -90 || sides[3] > 90 ||
        sides[1] > sides[3]) {
        return nt_refuse(error, "bbox",
                         "--bbox must be west,south,east,north, with longitudes from -180 to 180 "
                         "and rising latitudes from -90 to 90");
    }
    for (int side = 1; side < 4; side += 2) {
        sides[side] = fmax(-NT_MERCATOR_LATITUDE, fmin(sides[side], NT_MERCATOR_LATITUDE));
    }
    return true;
}

static bool read_shard(const char *text, nt_shard *shard, nt_error *error)
{
    double numbers[2] = {0};
    const size_t read = read_numbers(text, '/', numbers, 2);
    const double index = numbers[0], count = numbers[1];
    if (read != 2 || index != floor(index) || count != floor(count) || index < 0 ||
        index >= count || count > NT_MAX_SHARDS) {
        return nt_refuse(error, "shard",
                         "--shard must be I/N, as 0/16, with N from 1 to %d and I from 0 to N - 1",
                         NT_MAX_SHARDS);
    }
    *shard = (nt_shard){(int)index, (int)count};
    return true;
}

/* Drops what names a file in the folder, rather than the folder: people paste the URL that they
 * will give to a map. A browser's address bar escapes the braces. */
static size_t folder_length(const char *url)
{
    static const char *const files[] = {("/" NT_TILE_TEMPLATE), "/%7Bz%7D/%7Bx%7D/%7By%7D",
                                        "/tile.json", "/style.json", "/index.html"};
    const char *name = strrchr(url, '/');
    size_t length = name && strcasestr(name, ".pmtiles") ? (size_t)(name - url) : strlen(url);
    for (size_t i = 0; i < NT_COUNT(files); i++) {
        const char *file = strcasestr(url, files[i]);
        if (file && !strchr(file + strlen(files[i]), '/')) {
            length = (size_t)(file - url);
        }
    }
    while (length > 0 && url[length - 1] == '/') {
        length--;
    }
    return length;
}

/* Makes the URL of the tiles from that of their folder. */
static bool read_base_url(const char *base, const nt_spec *spec, char url[NT_TILES_URL_SIZE],
                          nt_error *error)
{
    static const char scheme[] = "pmtiles://"; /* as a style has it, before the true one */
    base += strncasecmp(base, scheme, strlen(scheme)) == 0 ? strlen(scheme) : 0;
    snprintf(url, NT_TILES_URL_SIZE, "%.*s", (int)folder_length(base), base);
    size_t length = strlen(url);
    if (strpbrk(base, "?# ") || strpbrk(url, "{}") || strcasestr(url, "%7B") ||
        nt_text_valid_length(nt_text_of(url)) != length) {
        return nt_refuse(error, "base-url",
                         "--base-url must be a folder's URL, without a query, spaces or braces");
    }
    if (!strstr(url, "://") && base[0] != '/' && base[0] != '.') {
        return nt_refuse(error, "base-url",
                         "--base-url must start with its scheme, as https://maps.example/terrain "
                         "does, or with / or ./ if it is relative");
    }
    snprintf(url + length, NT_TILES_URL_SIZE - length, "/" NT_TILE_TEMPLATE ".%s",
             nt_format_of(spec->format)->name);
    return true;
}

bool nt_pyramid_read(nt_batch *batch, nt_export *request, char url[NT_TILES_URL_SIZE],
                     nt_error *error)
{
    const nt_batch_flags *given = &batch->flags;
    *request = (nt_export){.pyramid.url = *given->base_url ? url : NULL, .path = given->output};
    return nt_batch_spec(batch, &request->spec, error) &&
           (nt_spec_format(&request->spec)->takes != NT_LEVEL ||
            nt_refuse(error, "format", "levels make no pyramid; `noisetile render` writes one")) &&
           read_zoom(given->zoom, &request->pyramid, error) &&
           read_bbox(given->bbox, request->pyramid.bounds, error) &&
           (!*given->shard || read_shard(given->shard, &request->shard, error)) &&
           (!*given->base_url || read_base_url(given->base_url, &request->spec, url, error));
}

static bool export_with_page(nt_export request, const nt_part_list *parts,
                             const nt_run_options *options, nt_error *error)
{
    nt_bytes page;
    if (!nt_web_export_page(&page, error)) {
        return false;
    }
    request.page = (nt_text){(char *)page.data, page.size};
    const bool ok = parts ? nt_export_merge(&request, parts, options, error)
                          : nt_export_pyramid(&request, options, error);
    free(page.data);
    return ok;
}

bool nt_pyramid_write(nt_batch *batch, const nt_export *request, const nt_part_list *parts,
                      nt_error *error)
{
    const nt_progress *progress = &batch->bar.latest;
    if (!export_with_page(*request, parts, &batch->options, error)) {
        if (progress->total > 0) {
            nt_progress_bar_erase(&batch->bar);
            nt_batch_say(batch, parts ? "The merge is unfinished. The parts are as they were."
                                      : "The export is unfinished. The same command resumes it.");
        }
        return false;
    }
    nt_batch_say(batch, "Wrote %s in %s: %" PRIu64 " new, %" PRIu64 " there already", request->path,
                 nt_duration_format(nt_now() - batch->bar.start, (char[NT_DURATION_SIZE]){0}),
                 progress->done - progress->skipped, progress->skipped);
    char path[PATH_MAX];
    if (nt_export_style_path(request, path)) {
        nt_batch_say(batch, "Its MapLibre style is %s", path);
    }
    if (nt_export_page_path(request, path)) {
        nt_batch_say(batch, "Its page, for any static host, is %s", path);
    }
    return true;
}
