/* One thread's use of the store of solutions. */
#ifndef NOISETILE_SOLVE_SOLVING_H
#define NOISETILE_SOLVE_SOLVING_H

#include "base/store.h"
#include "solver.h"

#include <stdatomic.h>

enum { NT_TYPICAL_ENTRY_SIZE = 4 << 20, NT_LEAST_HOLD_BUDGET = 128 << 20 };
enum { NT_MAX_SOLVERS = 6, NT_MAX_HOLDS = 256 };

/* Solutions of equal keys are equal, whatever world or request they are for. */
typedef struct {
    uint64_t solver, identity;
    int64_t seed, surface, level, x, y;
} nt_solution_key;

typedef struct {
    nt_solution_key key;
    nt_entry *entry;
    bool is_read; /* at pixels, and not only as the parent of another */
} nt_hold;

/* It starts zeroed. Its owner sets the first three. */
struct nt_solving {
    nt_shared_store *store;
    /* A request holds the entries that it has used until it ends, so that it builds none twice
     * however small or busy the store is. Past this many bytes, it lets the oldest go. */
    size_t hold_budget;
    const atomic_bool *cancelled; /* or NULL */

    /* Set for places in Morton order, which never come back to a branch of the pyramid. */
    bool is_in_order;

    uint64_t last_serial; /* of nt_pixels */
    size_t hold_count, held_bytes;
    nt_hold holds[NT_MAX_HOLDS]; /* the least recently used first */
    struct nt_workspace_slot {
        const nt_solver *solver;
        void *memory;
    } workspaces[NT_MAX_SOLVERS];
};

/* Fails with NT_FAULT_CANCELLED once nobody is waiting for the request. */
bool nt_solving_goes_on(const nt_solving *solving, nt_error *error);

/* For a server or a library, whose requests come and go. Each may hold half of the store, or enough
 * for the paths from the root to a few dozen entries if that is more. */
static inline void nt_solving_share(nt_solving *solving, nt_shared_store *store)
{
    const size_t half = nt_store_report(store).budget / 2;
    solving->store = store;
    solving->hold_budget = half > NT_LEAST_HOLD_BUDGET ? half : NT_LEAST_HOLD_BUDGET;
}

void nt_solving_end_request(nt_solving *solving);
void nt_solving_clear(nt_solving *solving); /* also frees its workspaces */

/* ---- For solvers ---- */

void *nt_workspace(const nt_problem *problem, nt_error *error);

nt_solution_key nt_solution_key_of(const nt_problem *problem, nt_address address);

/* An entry's value: from the store, or else built, after any above it that are missing. It lasts
 * until the thread's next such call for the same solver. */
const void *nt_solution(const nt_problem *problem, nt_address address, nt_error *error);

/* The entry if it happens to be there, for the caller to release; or NULL. */
nt_entry *nt_peek_solution(const nt_problem *problem, nt_address address);

#endif
