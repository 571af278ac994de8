#include "lock.h"

pthread_mutex_t nt_server_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
