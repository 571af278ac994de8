/* The documents, and what they share. */
#ifndef NOISETILE_DESCRIBE_PARTS_H
#define NOISETILE_DESCRIBE_PARTS_H

#include "base/json.h"
#include "describe.h"

#include <math.h>

/* ---- Each document has one or two steps. ---- */

/* Completes a request from its arguments, once nt_spec_begin has set the defaults. */
typedef bool nt_prepare_step(nt_document_request *request, const nt_argument *arguments,
                             size_t count, nt_error *error);

typedef struct {
    const nt_document_request *request;
    nt_renderer *renderer;
    const atomic_bool *cancelled;
} nt_description;

typedef bool nt_write_step(const nt_description *job, nt_bytes *text, nt_error *error);

nt_prepare_step nt_prepare_meta, nt_prepare_point, nt_prepare_map, nt_prepare_style;
nt_write_step nt_write_meta, nt_write_point, nt_write_tilejson, nt_write_style, nt_write_gdal,
    nt_write_worlds, nt_write_openapi;

/* ---- Shared parts ---- */

enum { NT_URL_SIZE = NT_BASE_URL_SIZE + 64 + NT_QUERY_SIZE + NT_CARRIED_SIZE };

/* `start`, `path`, and then as much query as `query` and the request's carried arguments make. */
const char *nt_join_url(const nt_document_request *request, const char *start, const char *path,
                        const char *query, char url[NT_URL_SIZE]);

/* The absolute URL of `spec`'s tiles, with `path` holding the placeholders. */
const char *nt_pyramid_url(const nt_document_request *request, const nt_spec *spec,
                           const char *path, char url[NT_URL_SIZE]);

#define NT_PYRAMID_PATH "/tiles/{z}/{x}/{y}.png"

/* Adds the spec's parameters to `object`, from the table's row `first` on. */
void nt_put_parameters(nt_json object, const nt_spec *spec, size_t first);

/* A parameter as OpenAPI describes it, and the part of that which gives its type and bounds. */
void nt_put_parameter(nt_json parameter, const nt_option *option, const nt_limits *limits);
void nt_put_parameter_schema(nt_json schema, const nt_option *option, const nt_limits *limits);

enum { NT_POINT_ZOOM = 24 }; /* the default z of /point */

static inline double nt_metres_at(const nt_spec *spec, double height)
{
    return spec->elevation[0] + height * (spec->elevation[1] - spec->elevation[0]);
}

#endif
