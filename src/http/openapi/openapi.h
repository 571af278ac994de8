/* The server's description of itself, in OpenAPI 3.0. */
#ifndef NOISETILE_HTTP_OPENAPI_OPENAPI_H
#define NOISETILE_HTTP_OPENAPI_OPENAPI_H

#include "describe/describe.h"

extern const nt_document nt_openapi_document;

#endif
