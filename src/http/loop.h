/* An event loop. One thread at a time may call these, without the server's lock. */
#ifndef NOISETILE_HTTP_LOOP_H
#define NOISETILE_HTTP_LOOP_H

#include "client.h"

/* Completes a loop whose `server` and `collects` are set. It accepts up to `most_connections` from
 * its own copy of `listener`. */
bool nt_loop_start(nt_loop *loop, int listener, size_t most_connections, nt_error *error);

/* Waits for events, and handles them. True if `interrupt_fd`, which may be -1, is readable. */
bool nt_loop_turn(nt_loop *loop, int interrupt_fd);

/* Takes in the connections that have already arrived, and no more. */
void nt_loop_stop_listening(nt_loop *loop);

/* Closes every connection. One that waits for a render gets a 503. */
void nt_loop_end(nt_loop *loop);

#endif
