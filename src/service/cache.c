#include "cache.h"

#include <stdlib.h>

enum {
    BYTES_PER_BUCKET = 2048,
    MALLOC_OVERHEAD = 48, /* for an entry's two blocks */
    LARGEST_SHARE = 4,    /* one result may take a quarter of the budget */
};

typedef struct nt_entry {
    nt_key key;
    nt_result result;
    nt_cache *cache;
    size_t references; /* from outside the cache */
    bool cached;
    TAILQ_ENTRY(nt_entry) lru;
    char key_text[];
} nt_entry;

static nt_entry *entry_of(const nt_result *result)
{
    return (nt_entry *)((const char *)result - offsetof(nt_entry, result));
}

static size_t cost_of(const nt_entry *entry)
{
    return sizeof *entry + entry->key.text.size + entry->result.bytes.size + MALLOC_OVERHEAD;
}

static void free_entry(nt_entry *entry)
{
    entry->cache->live_bytes -= cost_of(entry);
    free(entry->result.bytes.data);
    free(entry);
}

static void leave_lru(nt_entry *entry)
{
    TAILQ_REMOVE(&entry->cache->lru, entry, lru);
    entry->cache->evictable_bytes -= cost_of(entry);
}

const nt_result *nt_result_retain(const nt_result *result)
{
    nt_entry *entry = entry_of(result);
    if (entry->references++ == 0) {
        leave_lru(entry);
    }
    return result;
}

void nt_result_release(const nt_result *result)
{
    nt_entry *entry = entry_of(result);
    if (--entry->references > 0) {
        return;
    }
    if (entry->cached) {
        TAILQ_INSERT_TAIL(&entry->cache->lru, entry, lru);
        entry->cache->evictable_bytes += cost_of(entry);
    } else {
        free_entry(entry);
    }
}

static void evict_down_to(nt_cache *cache, size_t bytes)
{
    for (nt_entry *entry = TAILQ_FIRST(&cache->lru), *next; entry && cache->cached_bytes > bytes;
         entry = next) {
        next = TAILQ_NEXT(entry, lru);
        leave_lru(entry);
        nt_index_remove(&cache->index, &entry->key);
        cache->cached_bytes -= cost_of(entry);
        cache->cached_count--;
        cache->evictions++;
        free_entry(entry);
    }
}

static bool can_make_room(const nt_cache *cache, size_t cost)
{
    size_t in_use = cache->cached_bytes - cache->evictable_bytes;
    return cost <= cache->budget / LARGEST_SHARE && in_use + cost <= cache->budget;
}

static void insert(nt_cache *cache, nt_entry *entry)
{
    evict_down_to(cache, cache->budget - cost_of(entry));
    nt_index_add(&cache->index, &entry->key);
    cache->cached_bytes += cost_of(entry);
    cache->cached_count++;
    entry->cached = true;
}

bool nt_cache_init(nt_cache *cache, size_t budget)
{
    *cache = (nt_cache){.budget = budget};
    TAILQ_INIT(&cache->lru);
    return nt_index_init(&cache->index, budget / BYTES_PER_BUCKET);
}

void nt_cache_destroy(nt_cache *cache)
{
    evict_down_to(cache, 0);
    nt_index_destroy(&cache->index);
}

const nt_result *nt_cache_find(nt_cache *cache, const nt_key *key)
{
    nt_entry *entry = nt_index_find(&cache->index, key);
    return entry ? nt_result_retain(&entry->result) : NULL;
}

const nt_result *nt_cache_add(nt_cache *cache, const nt_key *key, const nt_result *rendered)
{
    nt_entry *entry = malloc(sizeof *entry + key->text.size);
    if (!entry) {
        free(rendered->bytes.data);
        return NULL;
    }
    *entry = (nt_entry){.result = *rendered, .cache = cache, .references = 1};
    entry->key = nt_key_copy(key, entry->key_text);
    cache->live_bytes += cost_of(entry);
    if (key->text.size > 0 && can_make_room(cache, cost_of(entry))) {
        insert(cache, entry);
    }
    return &entry->result;
}
