/* libmicrohttpd's daemon, whose callbacks take each connection through its phases. */
#ifndef NOISETILE_HTTP_CONNECTION_H
#define NOISETILE_HTTP_CONNECTION_H

#include "client.h"

/* Takes over `listener`. NULL on failure, with errno set. */
struct MHD_Daemon *nt_start_daemon(nt_loop *loop, int listener, size_t most_connections);

#endif
