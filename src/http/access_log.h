/* One line for each request: time, client, method, target, status, bytes, milliseconds, cache. */
#ifndef NOISETILE_HTTP_ACCESS_LOG_H
#define NOISETILE_HTTP_ACCESS_LOG_H

#include "client.h"

/* Counts the request's outcome, and logs it if the settings ask. */
void nt_record_request(const nt_client *client, unsigned status, size_t bytes);

#endif
