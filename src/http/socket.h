/* The listening socket, the health probe that connects to it, and addresses as text. */
#ifndef NOISETILE_HTTP_SOCKET_H
#define NOISETILE_HTTP_SOCKET_H

#include "settings.h"

#include <arpa/inet.h>

enum { NT_ADDRESS_SIZE = INET6_ADDRSTRLEN, NT_LISTEN_URL_SIZE = NT_ADDRESS_SIZE + 16 };

/* Without the port. Returns `out`. */
const char *nt_address_text(const struct sockaddr *address, char out[NT_ADDRESS_SIZE]);

/* The socket, or -1. `url` gets its address, with the port that was really taken. */
int nt_listen(const nt_http_settings *settings, char url[NT_LISTEN_URL_SIZE], nt_error *error);

/* Asks for /health from the server that these settings start. */
bool nt_http_probe(const nt_http_settings *settings, nt_error *error);

#endif
