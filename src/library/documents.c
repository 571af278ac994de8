/* The documents of the server that a terrain can give without it. */
#include "base/unknown_name.h"
#include "call.h"
#include "terrain.h"

#include <string.h>

static const struct {
    const char *route;
    const nt_document *document;
} offered[] = {
    {"/gazetteer", &nt_gazetteer_document},
    {"/meta", &nt_meta_document},
    {"/point", &nt_point_document},
    {"/shader", &nt_shader_document},
};

static const nt_document *find_document(const char *route, nt_error *error)
{
    nt_unknown_name unknown = {.suggestion.typed = nt_text_of(route)};
    for (size_t i = 0; i < NT_COUNT(offered); i++) {
        if (strcmp(route, offered[i].route) == 0) {
            return offered[i].document;
        }
        nt_add_known_name(&unknown, offered[i].route);
    }
    nt_refuse_unknown(&unknown, "route", NULL, error);
    return NULL;
}

static bool describe(noisetile_terrain *terrain, const nt_document *document, const char *query,
                     nt_bytes *text, nt_error *error)
{
    nt_document_request request;
    if (document == NULL || !nt_terrain_document(terrain, query, document, &request, error)) {
        return false;
    }
    nt_loan *loan = nt_renderers_lend(terrain->renderers, error);
    if (loan == NULL) {
        return false;
    }
    const bool ok = nt_describe(&request, loan->renderer, text, error);
    nt_renderers_take_back(terrain->renderers, loan);
    return ok;
}

noisetile_status noisetile_describe(noisetile_terrain *terrain, const char *route,
                                    const char *query, char **text, noisetile_error *error)
{
    NT_USE_DEFAULT_FLOATS();
    nt_error cause;
    if (!nt_require(text, "text", &cause)) {
        return nt_report(false, &cause, error);
    }
    nt_bytes made;
    const bool ok = nt_require(route, "the route", &cause) &&
                    describe(terrain, find_document(route, &cause), query, &made, &cause);
    *text = ok ? (char *)made.data : NULL;
    return nt_report(ok, &cause, error);
}
