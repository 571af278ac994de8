/* The documents that describe terrain. A NUL follows the bytes of each. */
#ifndef NOISETILE_DESCRIBE_DESCRIBE_H
#define NOISETILE_DESCRIBE_DESCRIBE_H

#include "documents.h"
#include "render/render.h"
#include "request/spec_places.h"

typedef struct nt_document nt_document;

enum { NT_BASE_URL_SIZE = 512, NT_CARRIED_SIZE = 4096 };

/* Where a pyramid's tiles are, and which exist. */
typedef struct {
    const char *url; /* with {z}, {x} and {y} */
    int min_zoom, max_zoom;
    double bounds[4]; /* west, south, east and north, in degrees */
} nt_pyramid;

/* A request for a document. It outlives its arguments and its body, but not the catalog. */
typedef struct {
    const nt_document *document;
    nt_spec spec; /* all zero for a document that takes no parameters */
    nt_limits limits;
    double work;         /* of sampling it, as `max_work` counts */
    nt_window sampled;   /* the part of the map that it samples */
    double at[2];        /* the point's u and v */
    double near_pole[2]; /* and its lon and lat, if it lies beyond the map; or else 0 */
    nt_places places;    /* of /points; the request owns them, and a distance for each after them */
    bool y_runs_north;   /* in the places that /points reads and writes */
    bool lowered_detail; /* to fit the limits */
    size_t bytes;        /* to set aside for a document that grows with them */
    nt_search search;    /* of /gazetteer */
    nt_language language;            /* of /shader */
    nt_text body;                    /* only while it is parsed */
    int max_zoom;                    /* a map's deepest level that is within the limits */
    char base_url[NT_BASE_URL_SIZE]; /* as "https://maps.example/terrain", with no last slash */
    char carried[NT_CARRIED_SIZE];   /* the pass-through arguments, as an escaped query */
    const nt_pyramid *export; /* what a style draws in place of the server's tiles; or NULL */
} nt_document_request;

/* What a document is written from. */
typedef struct {
    const nt_document_request *request;
    nt_renderer *renderer;
} nt_description;

/* A kind of document. Each is defined in its own file. */
struct nt_document {
    const char *media_type;
    bool samples;    /* it samples the field, so it needs a renderer and belongs on a worker */
    bool takes_body; /* of a POST */
    /* Completes a request that holds the defaults. NULL if the document takes no parameters. */
    bool (*prepare)(nt_document_request *request, const nt_argument *arguments, size_t count,
                    nt_error *error);
    bool (*write)(const nt_description *job, nt_bytes *text, nt_error *error);
};

#define NT_DECLARE_DOCUMENT(path, name, ...) extern const nt_document nt_##name##_document;
NT_DOCUMENTS(NT_DECLARE_DOCUMENT)

#define NT_PYRAMID_PATH "/tiles/{z}/{x}/{y}.png"
#define NT_VECTOR_PATH "/tiles/{z}/{x}/{y}.mvt"
#define NT_MESH_PATH "/cesium/{z}/{x}/{y}.terrain"

/* Checks the arguments and all limits, those of nt_spec_admit included. Quick. */
bool nt_document_parse(nt_document_request *request, const nt_document *document,
                       const nt_argument *arguments, size_t count, const nt_limits *limits,
                       const char *base_url, nt_error *error);

/* The same with the body of a POST, which a NUL follows. */
bool nt_document_parse_posted(nt_document_request *request, const nt_document *document,
                              const nt_argument *arguments, size_t count, nt_text body,
                              const nt_limits *limits, const char *base_url, nt_error *error);

/* A refused request holds nothing, and may be released all the same. */
void nt_document_release(nt_document_request *request);

/* A copy in one block from malloc, which needs no other release; or NULL. */
nt_document_request *nt_document_copy(const nt_document_request *request);

/* Writes the document. `renderer` may be NULL if it samples nothing. */
bool nt_describe(const nt_document_request *request, nt_renderer *renderer, nt_bytes *text,
                 nt_error *error);

/* TileJSON 3.0.0. It also holds the pyramid's `query`, and its `parameters` as below. */
bool nt_describe_pyramid(const nt_spec *spec, const nt_pyramid *pyramid, nt_bytes *text,
                         nt_error *error);

#define NT_VECTOR_FORMAT "pbf" /* what TileJSON and MBTiles call mvt */

/* A JSON object with the `vector_layers` of vector tiles, as MBTiles keeps them. */
bool nt_describe_vector_layers(nt_bytes *text, nt_error *error);

/* A JSON object of every parameter but z, x and y, resolved. */
bool nt_describe_parameters(const nt_spec *spec, nt_bytes *text, nt_error *error);

#endif
