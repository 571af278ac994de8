/* Replies with what the service makes, now or once it is ready. False closes the connection. */
#ifndef NOISETILE_HTTP_HANDLERS_RESULT_H
#define NOISETILE_HTTP_HANDLERS_RESULT_H

#include "http/client.h"

/* Goes on from the outcome of asking the service with the client's ticket. */
bool nt_await_result(nt_client *client, nt_outcome outcome, const char *media_type,
                     const nt_spec *spec);

/* For a client whose ticket is filled. */
bool nt_send_result(nt_client *client);

#endif
