/* The table of embedded files. The build writes assets.inc, with one ASSET() for each. */
#include "base/file.h"
#include "web.h"

#include <string.h>

#define TYPE_html "text/html; charset=utf-8"
#define TYPE_css "text/css; charset=utf-8"
#define TYPE_js "text/javascript; charset=utf-8"
#define TYPE_mjs TYPE_js
#define TYPE_svg "image/svg+xml"
#define TYPE_txt "text/plain; charset=utf-8"
#define TYPE_wasm "application/wasm"

#define ASSET(id, name, extension, hash, plain_path, plain_size, gzip_path, gzip_size) \
    NT_EMBED(nt_web_plain_##id, plain_path);                                           \
    NT_EMBED(nt_web_gzip_##id, gzip_path);
#include "assets.inc"
#undef ASSET

#define ASSET(id, name, extension, hash, plain_path, plain_size, gzip_path, gzip_size) \
    {name,                                                                             \
     TYPE_##extension,                                                                 \
     {{nt_web_plain_##id, plain_size}, "\"" hash "\""},                                \
     {{nt_web_gzip_##id, gzip_size}, "\"" hash "-gzip\""}},
static const nt_web_asset assets[] = {
#include "assets.inc"
};

const nt_web_asset *nt_web_asset_at(size_t index)
{
    return index < NT_COUNT(assets) ? &assets[index] : NULL;
}

static const nt_web_asset *find_by_name(const char *name)
{
    for (size_t i = 0; i < NT_COUNT(assets); i++) {
        if (strcmp(assets[i].name, name) == 0) {
            return &assets[i];
        }
    }
    return NULL;
}

const nt_web_asset *nt_web_find(const char *path)
{
    static const char folder[] = "/assets/";
    static const char page[] = "index.html";

    if (strcmp(path, "/") == 0) {
        return find_by_name(page);
    }
    if (strncmp(path, folder, strlen(folder)) != 0) {
        return NULL;
    }
    /* The page's links are relative, so it works at "/" alone. */
    const char *name = path + strlen(folder);
    return strcmp(name, page) == 0 ? NULL : find_by_name(name);
}
