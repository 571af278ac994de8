/* The server's address in the outside world. */
#ifndef NOISETILE_HTTP_PUBLIC_URL_H
#define NOISETILE_HTTP_PUBLIC_URL_H

#include "client.h"

/* How this client reaches the server, with no last slash. */
bool nt_public_url(const nt_client *client, char url[NT_BASE_URL_SIZE], nt_error *error);

#endif
