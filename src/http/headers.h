/* Reads a request's headers. */
#ifndef NOISETILE_HTTP_HEADERS_H
#define NOISETILE_HTTP_HEADERS_H

#include "client.h"

/* The first line of this name, or NULL. */
const char *nt_client_header(const nt_client *client, const char *name);

/* What the nearest proxy put in an X-Forwarded header. Empty unless the settings trust it. */
nt_text nt_forwarded(const nt_client *client, const char *header);

#endif
