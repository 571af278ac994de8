/* Entries that are costly to build, shared between threads. Each is built once however many want
 * it, and those least recently used go when the store passes its budget. */
#ifndef NOISETILE_BASE_STORE_H
#define NOISETILE_BASE_STORE_H

#include "error.h"

typedef struct nt_shared_store nt_shared_store;

typedef struct {
    uint64_t words[6];
} nt_store_key;

nt_shared_store *nt_store_create(size_t budget); /* NULL without memory */
void nt_store_destroy(nt_shared_store *store);   /* once every entry is released */

/* Has the builder's thread call `listener`, with no lock held, after each build, even a failed one.
 * Call this before the store is shared. */
typedef void nt_store_listener(void *context, const nt_store_key *key);
void nt_store_listen(nt_shared_store *store, nt_store_listener *listener, void *context);

/* What a thread that serves many is doing now. Only that thread uses it. */
typedef struct {
    /* Entries that only guests have used go first, while they take over half of the budget. */
    bool is_guest;
    bool insists;         /* it waits, this once */
    nt_store_key awaited; /* after NT_FAULT_BUSY, the entry that is being built */
} nt_store_errand;

/* A thread's use of a store. */
typedef struct {
    nt_shared_store *store;
    /* Whether it waits for an entry that another thread is building. If not, it fails with
     * NT_FAULT_BUSY, and should try again once that build has ended. */
    bool waits;
    nt_store_errand *errand; /* may be NULL if it waits */
} nt_store_user;

/* `entry` is aligned to 64 bytes, for vectors. */
typedef bool nt_store_builder(void *context, void *entry, nt_error *error);

/* Both hold the entry until it is released, even past the budget. The first never builds one: it
 * leaves `entry` NULL if there is none. */
bool nt_store_find(nt_store_user user, const nt_store_key *key, const void **entry,
                   nt_error *error);
const void *nt_store_build(nt_store_user user, const nt_store_key *key, size_t size,
                           nt_store_builder *build, void *context, nt_error *error);

/* Holds the entry if it is built, and otherwise returns NULL. It neither waits nor counts a use. */
const void *nt_store_peek(nt_shared_store *store, const nt_store_key *key);

void nt_store_release(nt_shared_store *store, const void *entry); /* which may be NULL */

/* Counts the entry, if it is there, as just used. */
void nt_store_touch(nt_shared_store *store, const nt_store_key *key);

/* Whether the entry is there, or being built. */
bool nt_store_has(nt_shared_store *store, const nt_store_key *key);
bool nt_store_is_building(nt_shared_store *store, const nt_store_key *key);

typedef struct {
    uint64_t bytes, budget, entries;
    uint64_t builds_ended, evictions;
    uint64_t deferrals; /* failures with NT_FAULT_BUSY */
} nt_store_stats;

nt_store_stats nt_store_report(nt_shared_store *store);

#endif
