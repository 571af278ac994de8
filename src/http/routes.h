/* The one table of routes. */
#ifndef NOISETILE_HTTP_ROUTES_H
#define NOISETILE_HTTP_ROUTES_H

#include "route.h"

/* The route that takes `path`, or NULL. `label` gets the first pattern that it matches, or NULL. */
const nt_route *nt_find_route(nt_text path, const char **label);

/* A 404 that says where to look instead. False closes the connection. */
bool nt_send_not_found(nt_client *client);

#endif
