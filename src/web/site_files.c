/* The page's files, as a static host needs them. */
#include "base/buffer.h"
#include "web.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A browser runs no module from a file: address, and shows nothing of why. */
#define SITE_START                                                                       \
    "assets/site.js\"></script>\n<script>if (location.protocol === \"file:\") onload = " \
    "() => document.body.replaceChildren(\"This map needs a web server. To try it, run " \
    "python3 -m http.server in its folder.\");"

/* Many hosts send .mjs files with a type that browsers refuse to run. */
static const char *const changes[][2] = {{".mjs", ".js"}, {"assets/main.js\">", SITE_START}};

/* A NUL follows the text, and the copy. */
static bool adapt(nt_text text, nt_bytes *copy, nt_error *error)
{
    nt_buffer all = {0};
    for (const char *at = text.data; at <= text.data + text.size;) {
        size_t i = 0;
        while (i < NT_COUNT(changes) && strncmp(at, changes[i][0], strlen(changes[i][0])) != 0) {
            i++;
        }
        const bool changed = i < NT_COUNT(changes);
        nt_append(&all, changed ? changes[i][1] : at, changed ? strlen(changes[i][1]) : 1);
        at += changed ? strlen(changes[i][0]) : 1;
    }
    return nt_buffer_finish(&all, copy, error);
}

static bool write_asset(const nt_web_asset *asset, nt_file_writer *write, const void *context,
                        nt_error *error)
{
    char path[256];
    snprintf(path, sizeof path, "%s%s", asset == nt_web_find("/") ? "" : "assets/", asset->name);
    if (strncmp(asset->content_type, "text/", strlen("text/")) != 0) {
        return write(context, path, asset->plain.bytes, error);
    }
    nt_bytes name = {0}, text = {0};
    const bool ok =
        adapt(nt_text_of(path), &name, error) && adapt(asset->plain.bytes, &text, error) &&
        write(context, (char *)name.data, (nt_text){(char *)text.data, text.size - 1}, error);
    free(name.data);
    free(text.data);
    return ok;
}

bool nt_web_has_wasm(void)
{
    return nt_web_find("/assets/noisetile.wasm") != NULL;
}

bool nt_web_write_site(nt_file_writer *write, const void *context, nt_error *error)
{
    bool ok = write(context, "assets/notices.txt", nt_text_of(nt_web_notices()), error);
    const nt_web_asset *asset;
    for (size_t i = 0; ok && (asset = nt_web_asset_at(i)) != NULL; i++) {
        const bool is_editors = strstr(asset->name, ".mjs") &&
                                !strstr(asset->name, "maplibre-gl.") &&
                                !strstr(asset->name, "maplibre-gl-worker.");
        ok = is_editors || write_asset(asset, write, context, error);
    }
    return ok;
}
