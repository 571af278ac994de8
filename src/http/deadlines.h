/* What libmicrohttpd does not watch for. Its timeout counts only silence, so a trickle would hold
 * a connection for ever, and it never looks at a suspended connection. */
#ifndef NOISETILE_HTTP_DEADLINES_H
#define NOISETILE_HTTP_DEADLINES_H

#include "client.h"

/* Deals with each client whose deadline has passed, or which has left while waiting. When memory
 * is short, it also disconnects the readers that have stalled. */
void nt_enforce_deadlines(nt_loop *loop, double now);

/* Those that wait for a render get a 503 first, and their work is dropped. */
void nt_disconnect_all(nt_loop *loop);

#endif
