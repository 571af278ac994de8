/* The documents that describe terrain. A NUL follows the bytes of each. */
#ifndef NOISETILE_DESCRIBE_DESCRIBE_H
#define NOISETILE_DESCRIBE_DESCRIBE_H

#include "render/render.h"

typedef enum {
    NT_DOCUMENT_META,
    NT_DOCUMENT_POINT,
    NT_DOCUMENT_TILEJSON,
    NT_DOCUMENT_STYLE,
    NT_DOCUMENT_GDAL,
    NT_DOCUMENT_WORLDS,
    NT_DOCUMENT_OPENAPI,
} nt_document;

enum { NT_BASE_URL_SIZE = 512, NT_CARRIED_SIZE = 4096 };

/* A request for a document. It may be copied, and outlives its arguments but not the catalog. */
typedef struct {
    nt_document document;
    nt_spec spec; /* all zero for the worlds and OpenAPI, which take no parameters */
    nt_limits limits;
    double work;                     /* for admission; 0 if the document samples nothing */
    double at[2];                    /* the point's u and v */
    int max_zoom;                    /* a map's deepest level that is within the limits */
    char base_url[NT_BASE_URL_SIZE]; /* as "https://maps.example/terrain", with no last slash */
    char carried[NT_CARRIED_SIZE];   /* the pass-through arguments, as an escaped query */
} nt_document_request;

/* Checks the arguments and all limits, those of nt_spec_admit included. Quick. */
bool nt_document_parse(nt_document_request *request, nt_document document,
                       const nt_argument *arguments, size_t count, const nt_limits *limits,
                       const char *base_url, nt_error *error);

/* /meta and /point sample the field, so they need a renderer and belong on a worker. */
bool nt_document_samples(nt_document document);
const char *nt_document_media_type(nt_document document);

/* Writes the document. `renderer` may be NULL if it samples nothing. `cancelled` (or NULL) is as
 * for nt_render_tile. */
bool nt_describe(const nt_document_request *request, nt_renderer *renderer,
                 const atomic_bool *cancelled, nt_bytes *text, nt_error *error);

/* Where a pyramid's tiles are, and which exist. */
typedef struct {
    const char *url; /* with {z}, {x} and {y} */
    int min_zoom, max_zoom;
    double bounds[4]; /* west, south, east and north, in degrees */
} nt_pyramid;

/* TileJSON 3.0.0. It also holds the pyramid's `query`, and its `parameters` as below. */
bool nt_describe_pyramid(const nt_spec *spec, const nt_pyramid *pyramid, nt_bytes *text,
                         nt_error *error);

/* A JSON object of every parameter but z, x and y, resolved. */
bool nt_describe_parameters(const nt_spec *spec, nt_bytes *text, nt_error *error);

#endif
