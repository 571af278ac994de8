/* Reference-counted results, and an LRU cache of them within a budget of bytes.
 *
 * A result in use is never evicted: that would free nothing, and would move its bytes to the budget
 * for replies without admission. */
#ifndef NOISETILE_SERVICE_CACHE_H
#define NOISETILE_SERVICE_CACHE_H

#include "index.h"
#include "service.h"

typedef struct {
    nt_index index;
    TAILQ_HEAD(, nt_entry) lru; /* the cached entries not in use, the oldest first */
    size_t budget;
    size_t cached_bytes, cached_count;
    size_t evictable_bytes; /* of those in `lru` */
    size_t live_bytes;      /* of all results, cached or only held by replies */
    uint64_t evictions;
} nt_cache;

bool nt_cache_init(nt_cache *cache, size_t budget);
void nt_cache_destroy(nt_cache *cache);

/* The caller holds the result that these return, until nt_result_release. */
const nt_result *nt_cache_find(nt_cache *cache, const nt_key *key); /* or NULL */

/* Takes over the bytes of `rendered`. The result is cached unless `key` is empty, it is too large
 * to be worth what it would evict, or results in use leave no room. NULL without memory, and the
 * bytes are freed. */
const nt_result *nt_cache_add(nt_cache *cache, const nt_key *key, const nt_result *rendered);

#endif
