/* The server's description of itself, in OpenAPI 3.0. */
#ifndef NOISETILE_HTTP_OPENAPI_OPENAPI_H
#define NOISETILE_HTTP_OPENAPI_OPENAPI_H

#include "http/route.h"

/* False closes the connection. */
bool nt_answer_openapi(nt_client *client, const nt_route *routes, size_t count);

#endif
