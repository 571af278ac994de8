/* A request's body: kept for the one route that reads it, and otherwise discarded. */
#ifndef NOISETILE_HTTP_BODY_H
#define NOISETILE_HTTP_BODY_H

#include "client.h"

/* Once the headers are in. It refuses a body that is too large to wait for. */
void nt_expect_body(nt_client *client);

void nt_receive_body(nt_client *client, nt_text piece);

#endif
