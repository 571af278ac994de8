/* Gzip, in memory. */
#ifndef NOISETILE_BASE_GZIP_H
#define NOISETILE_BASE_GZIP_H

#include "error.h"

bool nt_gzip(nt_bytes plain, nt_bytes *packed, nt_error *error);

/* Refuses damaged data, and more than `limit` bytes. A NUL follows the bytes. */
bool nt_gunzip(nt_bytes packed, size_t limit, nt_bytes *plain, nt_error *error);

#endif
