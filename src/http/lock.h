/* The one lock on the server's state, its clients and its service. A network thread holds it for
 * all of the server's own work, and runs libmicrohttpd's reading and writing, which take several
 * times as long, without it. */
#ifndef NOISETILE_HTTP_LOCK_H
#define NOISETILE_HTTP_LOCK_H

#include <pthread.h>

/* Recursive, since libmicrohttpd may call back from within a callback. */
extern pthread_mutex_t nt_server_lock;

static inline void nt_unlock_server(const int *unused)
{
    (void)unused;
    pthread_mutex_unlock(&nt_server_lock);
}

/* Holds it to the end of the enclosing block. */
#define NT_LOCK_SERVER()                                          \
    __attribute__((cleanup(nt_unlock_server), unused)) int held = \
        pthread_mutex_lock(&nt_server_lock)

#endif
