/* Replies. These add the headers that all share. False closes the connection. */
#ifndef NOISETILE_HTTP_REPLY_H
#define NOISETILE_HTTP_REPLY_H

#include "client.h"

#define NT_ALLOWED_METHODS "GET, HEAD, OPTIONS"

/* One with a NULL value is left out. */
typedef struct {
    const char *name, *value;
} nt_header;

typedef struct {
    unsigned status; /* 200 becomes 304 if the request has `etag` */
    const char *media_type, *cache_control, *etag;
    nt_header headers[4];
    nt_text body;                 /* sent without a copy */
    void (*release)(void *owner); /* or NULL; called once the body is no longer needed */
    void *owner;
} nt_reply;

bool nt_send(nt_client *client, const nt_reply *reply);

/* Writes a short reply straight to the socket, for when libmicrohttpd cannot. */
void nt_send_directly(nt_client *client, const nt_reply *reply);

/* Takes over `bytes`, which may differ next time, so that clients must revalidate them. */
bool nt_send_generated(nt_client *client, const char *media_type, nt_bytes bytes);

enum { NT_ETAG_SIZE = 19 };

/* Returns `etag`. */
const char *nt_write_etag(uint64_t hash, char etag[NT_ETAG_SIZE]);

#endif
