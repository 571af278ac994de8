/* Errors, as application/problem+json. False closes the connection. */
#ifndef NOISETILE_HTTP_PROBLEM_H
#define NOISETILE_HTTP_PROBLEM_H

#include "client.h"

/* `parameter` may be empty. */
bool nt_send_problem(nt_client *client, unsigned status, const char *detail, const char *parameter);
bool nt_send_error(nt_client *client, const nt_error *error);

/* A 416, for a body of `size` bytes. */
bool nt_send_bad_range(nt_client *client, size_t size);

/* For a request that libmicrohttpd cannot answer, being half-read or suspended. The connection
 * then closes. */
void nt_interrupt_with_problem(nt_client *client, unsigned status, const char *detail);

#endif
