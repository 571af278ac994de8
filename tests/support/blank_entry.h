/* Stand-ins for the entries of a shared store. */
#ifndef TESTS_SUPPORT_BLANK_ENTRY_H
#define TESTS_SUPPORT_BLANK_ENTRY_H

#include "base/store.h"

/* Holds an entry whose bytes are unset, as nt_store_build does. */
const void *hold_blank_entry(nt_shared_store *store, const nt_store_key *key, size_t size);

#endif
