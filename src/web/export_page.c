/* An export's page is one file, so that it needs nothing of its host: many would send MapLibre's
 * .mjs files with a type that browsers refuse to run. */
#include "base/buffer.h"
#include "base/file.h"
#include "web.h"

#include <string.h>

NT_EMBED(nt_web_export_html, "src/web/export/index.html");
NT_EMBED(nt_web_export_script, "src/web/export/main.js");
NT_EMBED(nt_web_pmtiles, "src/web/node_modules/pmtiles/dist/pmtiles.js");
NT_EMBED(nt_web_notices_text, NT_NOTICES);

const char *nt_web_notices(void)
{
    return nt_web_notices_text;
}

/* A NUL follows it. */
static const char *asset(const char *path)
{
    return nt_web_find(path)->plain.bytes.data;
}

bool nt_web_export_page(nt_bytes *page, nt_error *error)
{
    const char *const parts[] = {
        nt_web_export_html,
        "<script type=\"text/plain\" id=\"notices\">\n",
        nt_web_notices_text,
        "</script>\n<script type=\"module\">\n",
        nt_web_export_script,
        "</script>\n<style>",
        asset("/assets/maplibre-gl.css"),
        "</style>\n<script type=\"text/plain\" id=\"maplibre\">",
        asset("/assets/maplibre-gl.mjs"),
        "</script>\n<script type=\"text/plain\" id=\"maplibre-worker\">",
        asset("/assets/maplibre-gl-worker.mjs"),
        "</script>\n<script>",
        nt_web_pmtiles,
        "</script>\n",
    };
    nt_buffer all = {0};
    for (size_t i = 0; i < NT_COUNT(parts); i++) {
        nt_append(&all, parts[i], strlen(parts[i]));
    }
    return nt_buffer_finish(&all, page, error);
}
