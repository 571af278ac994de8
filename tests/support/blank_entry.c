#include "blank_entry.h"

static bool leave_blank(void *context, void *entry, nt_error *error)
{
    (void)context, (void)entry, (void)error;
    return true;
}

const void *hold_blank_entry(nt_shared_store *store, const nt_store_key *key, size_t size)
{
    nt_error error;
    return nt_store_build((nt_store_user){store, .waits = true}, key, size, leave_blank, NULL,
                          &error);
}
