/* libmicrohttpd's daemon, whose callbacks take each connection through its phases. */
#ifndef NOISETILE_HTTP_CONNECTION_H
#define NOISETILE_HTTP_CONNECTION_H

#include "client.h"

/* Past its own limit libmicrohttpd leaves clients waiting in silence, so that limit is set higher
 * than ours by this many, which are told that the server is full. */
enum { NT_SPARE_CONNECTIONS = 128 };

/* Takes over `listener`. NULL on failure, with errno set. */
struct MHD_Daemon *nt_start_daemon(nt_server_state *server, int listener);

#endif
