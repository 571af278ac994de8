/* A row of the table of routes. */
#ifndef NOISETILE_HTTP_ROUTE_H
#define NOISETILE_HTTP_ROUTE_H

#include "client.h"

/* The rows of the parameter table that a route takes. */
typedef enum {
    NT_TAKES_NOTHING,
    NT_TAKES_NAME, /* none, but for a name in the path */
    NT_TAKES_TILE,
    NT_TAKES_PATH,        /* z, x and y are in the path */
    NT_TAKES_VECTOR_PATH, /* likewise, and nothing that shapes an image */
    NT_TAKES_MAP,         /* no z, x or y */
    NT_TAKES_POINT,       /* the point, and z with another default */
    NT_TAKES_POINTS,      /* likewise the places, which may come in a body */
    NT_TAKES_SEARCH,      /* the field, an area, and what to list */
    NT_TAKES_NOISE,       /* plain noise, and a language */
} nt_parameter_set;

/* A route as OpenAPI describes it. */
typedef struct {
    const char *id;       /* NULL leaves the route out */
    const char *response; /* its name in openapi/responses.json */
    nt_parameter_set takes;
    const char *summary;
} nt_operation;

typedef struct {
    /* A path, or a prefix that ends in *. It is also the label of the route's metrics. */
    const char *pattern;
    /* With a prefix: the paths that the route takes, as a template for people and as a test. */
    const char *path_template;
    bool (*takes_path)(nt_text path);

    /* One of these two. */
    bool (*answer)(nt_client *client);
    const nt_document *document;

    bool renders;    /* `answer` needs a worker, and so may be refused for overload */
    bool monitoring; /* it is answered past max_connections too */
    bool edits;      /* it takes files by PUT, and exists only under `noisetile edit` */
    nt_operation operation;
} nt_route;

static inline const char *nt_route_path(const nt_route *route)
{
    return route->path_template ? route->path_template : route->pattern;
}

static inline bool nt_route_takes_body(const nt_route *route)
{
    return route->edits || (route->document != NULL && route->document->takes_body);
}

#endif
