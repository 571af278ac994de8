/* A module has one thread, so its locks have nothing to do. */
#ifndef NOISETILE_WASM_LIBC_PTHREAD_H
#define NOISETILE_WASM_LIBC_PTHREAD_H

#define pthread_mutex_t int
#define pthread_cond_t int
#define pthread_once_t int

#define PTHREAD_MUTEX_INITIALIZER 0
#define PTHREAD_COND_INITIALIZER 0
#define PTHREAD_ONCE_INIT 0

#define pthread_mutex_lock(lock) ((void)(lock))
#define pthread_mutex_unlock(lock) ((void)(lock))
#define pthread_mutex_destroy(lock) ((void)(lock))
#define pthread_cond_broadcast(condition) ((void)(condition))
#define pthread_cond_destroy(condition) ((void)(condition))
#define pthread_cond_wait(condition, lock) __builtin_trap() /* nobody could end it */
#define pthread_once(once, function) (*(once) ? (void)0 : (*(once) = 1, (function)()))

#endif
