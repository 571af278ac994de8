/* The map page and its files, embedded in the program. */
#ifndef NOISETILE_WEB_WEB_H
#define NOISETILE_WEB_WEB_H

#include "base/error.h"
#include "base/text.h"

/* The page loads nothing from elsewhere, and runs no inline script or style. */
#define NT_WEB_SECURITY_POLICY                                                       \
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; " \
    "form-action 'none'"

/* A file keeps its path from one release to the next, so browsers must check its ETag each time. */
#define NT_WEB_CACHE_CONTROL "no-cache"

/* One form of a file. All of it is static. */
typedef struct {
    nt_text bytes;
    const char *etag; /* with its quotes; the two forms have different ones */
} nt_web_body;

typedef struct {
    const char *name;
    const char *content_type;
    nt_web_body plain, gzip;
} nt_web_asset;

/* The page for "/", or one of its files for "/assets/NAME". Otherwise NULL. */
const nt_web_asset *nt_web_find(const char *path);

/* NULL past the last. */
const nt_web_asset *nt_web_asset_at(size_t index);

/* The licences of the libraries among them. */
const char *nt_web_notices(void);

/* Whether `make wasm` came before this build. A static site needs that. */
bool nt_web_has_wasm(void);

typedef bool nt_file_writer(const void *context, const char *path, nt_text contents,
                            nt_error *error);

/* Gives `write` the files of a static site that are the same for every world. */
bool nt_web_write_site(nt_file_writer *write, const void *context, nt_error *error);

/* The page that comes with an export, with all that it needs inside it. The export adds its last
 * element, <data id="source">, whose value is "tile.json" or the escaped name of its archive. */
bool nt_web_export_page(nt_bytes *page, nt_error *error);

#endif
