/* Takes a request to its route's handler, unless its method or the server's load forbids. */
#ifndef NOISETILE_HTTP_DISPATCH_H
#define NOISETILE_HTTP_DISPATCH_H

#include "client.h"

/* Queues a reply or starts waiting for one. False closes the connection. */
bool nt_dispatch(nt_client *client);

/* For a body that is too large to wait for, on a route that takes none. */
void nt_refuse_body(nt_client *client);

#endif
