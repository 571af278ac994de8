/* Reads a request's method and headers. */
#ifndef NOISETILE_HTTP_HEADERS_H
#define NOISETILE_HTTP_HEADERS_H

#include "client.h"

#define NT_MAX_HEAD_SIZE 16384

/* False until the headers are in. */
bool nt_client_method_is(const nt_client *client, const char *method);

/* The first line of this name, or NULL. */
const char *nt_client_header(const nt_client *client, const char *name);

enum { NT_HEADER_LIST_SIZE = NT_MAX_HEAD_SIZE };

/* A header that is a list: all its lines, joined by commas. Returns `list`. */
const char *nt_client_header_list(const nt_client *client, const char *name,
                                  char list[NT_HEADER_LIST_SIZE]);

/* For a body that can be sent either plain or gzipped. */
nt_coding nt_preferred_coding(const nt_client *client);

/* What the nearest proxy put in an X-Forwarded header. Empty unless the settings trust it. */
nt_text nt_forwarded(const nt_client *client, const char *header);

#endif
