/* Replies. These add the headers that all share. False closes the connection. */
#ifndef NOISETILE_HTTP_REPLY_H
#define NOISETILE_HTTP_REPLY_H

#include "client.h"

/* One with a NULL value is left out. */
typedef struct {
    const char *name, *value;
} nt_header;

enum { NT_REPLY_HEADERS = 5 };

typedef struct {
    unsigned status;
    const char *media_type, *cache_control, *etag;
    nt_coding coding;
    nt_header headers[NT_REPLY_HEADERS];
    nt_text body;                 /* sent without a copy */
    void (*release)(void *owner); /* or NULL; called once the body is no longer needed */
    void *owner;
} nt_reply;

bool nt_send(nt_client *client, const nt_reply *reply);

/* Writes a short reply straight to the socket, for when libmicrohttpd cannot. It must be the
 * connection's last. */
void nt_send_directly(nt_client *client, const nt_reply *reply);

/* For a reply that will not be sent. */
void nt_release_body(const nt_reply *reply);

#endif
