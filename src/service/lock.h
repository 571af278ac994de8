/* The one lock on what the network threads share: the jobs and their tickets, the lists of clients,
 * and the counts. Requests are parsed, looked up in the cache and answered without it. */
#ifndef NOISETILE_SERVICE_LOCK_H
#define NOISETILE_SERVICE_LOCK_H

#include <pthread.h>

/* Recursive, since the service takes it too, and libmicrohttpd calls back under it. */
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
