/* Replies. These add the headers that all share. False closes the connection. */
#ifndef NOISETILE_HTTP_REPLY_H
#define NOISETILE_HTTP_REPLY_H

#include "server.h"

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

/* An error, as application/problem+json. `parameter` may be empty. */
bool nt_send_problem(nt_client *client, unsigned status, const char *detail, const char *parameter);
bool nt_send_error(nt_client *client, const nt_error *error);

/* For a request that libmicrohttpd has not finished reading, and so cannot answer: writes the
 * problem straight to the socket, and cuts the client. */
void nt_interrupt_with_problem(nt_client *client, unsigned status, const char *detail);

#endif
