/* An open terrain, and the specs of the calls on it. */
#ifndef NOISETILE_LIBRARY_TERRAIN_H
#define NOISETILE_LIBRARY_TERRAIN_H

#include "describe/describe.h"
#include "renderers.h"
#include "request/target.h"

#include <noisetile.h>

/* Only its renderers change once it is open. */
struct noisetile_terrain {
    nt_target query;
    const nt_world *world; /* one of these, or NULL */
    nt_catalog *built_in_worlds;
    nt_world own_world, variation;
    nt_renderers *renderers;
};

typedef enum { NT_FOR_FILE, NT_FOR_PIXELS, NT_FOR_PLACES } nt_purpose;

/* Splits and unescapes a query, which may be NULL. */
bool nt_split_query(nt_target *target, const char *query, nt_error *error);

/* The resolved spec of the terrain's query, as amended by a call's. */
bool nt_terrain_spec(const noisetile_terrain *terrain, const char *query, nt_purpose purpose,
                     nt_spec *spec, nt_error *error);

/* The same for a document that takes parameters. */
bool nt_terrain_document(const noisetile_terrain *terrain, const char *query,
                         const nt_document *document, nt_document_request *request,
                         nt_error *error);

#endif
