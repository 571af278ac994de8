#include "solving.h"
#include "base/aligned.h"

#include <assert.h>
#include <string.h>

bool nt_solving_goes_on(const nt_solving *solving, nt_error *error)
{
    return solving->cancelled == NULL || !atomic_load(solving->cancelled) ||
           nt_fail(error, NT_FAULT_CANCELLED, "interrupted");
}

void *nt_workspace(const nt_problem *problem, nt_error *error)
{
    struct nt_workspace_slot *slot = problem->solving->workspaces;
    while (slot->solver != NULL && slot->solver != problem->solver) {
        slot++;
        assert(slot < problem->solving->workspaces + NT_MAX_SOLVERS);
    }
    slot->solver = problem->solver;
    if (slot->memory == NULL) {
        slot->memory = nt_align(calloc(1, problem->solver->workspace_size + NT_ALIGNING_ROOM));
    }
    if (slot->memory == NULL) {
        nt_fail_memory(error);
    }
    return slot->memory;
}

/* ---- Keys ---- */

static nt_address wrapped(const nt_problem *problem, nt_address at)
{
    at.x &= problem->ground.surface == NT_SPHERE ? (INT64_C(1) << at.level) - 1 : -1;
    return at;
}

nt_solution_key nt_solution_key_of(const nt_problem *problem, nt_address address)
{
    const nt_address at = wrapped(problem, address);
    return (nt_solution_key){(uintptr_t)problem->solver,
                             problem->identity,
                             problem->seed,
                             problem->ground.surface,
                             at.level,
                             at.x,
                             at.y};
}

static nt_key store_key(const nt_solution_key *key)
{
    return nt_key_of((nt_text){(const char *)key, sizeof *key}, 0);
}

nt_entry *nt_peek_solution(const nt_problem *problem, nt_address address)
{
    const nt_solution_key own = nt_solution_key_of(problem, address);
    const nt_key key = store_key(&own);
    return nt_store_peek(problem->store, &key);
}

/* ---- What the request holds ---- */

static nt_hold take_hold(nt_solving *solving, size_t index)
{
    const nt_hold taken = solving->holds[index];
    memmove(&solving->holds[index], &solving->holds[index + 1],
            (--solving->hold_count - index) * sizeof taken);
    solving->held_bytes -= nt_entry_size(taken.entry);
    return taken;
}

static nt_hold *add_hold(nt_solving *solving, nt_hold added)
{
    solving->held_bytes += nt_entry_size(added.entry);
    solving->holds[solving->hold_count] = added;
    return &solving->holds[solving->hold_count++];
}

/* Makes it the newest; or returns NULL if there is none. */
static nt_hold *renew_hold(nt_solving *solving, const nt_solution_key *key)
{
    for (size_t i = solving->hold_count; i-- > 0;) {
        if (memcmp(&solving->holds[i].key, key, sizeof *key) == 0) {
            return add_hold(solving, take_hold(solving, i));
        }
    }
    return NULL;
}

static bool lies_above(const nt_solution_key *upper, const nt_solution_key *lower)
{
    const int64_t levels = lower->level - upper->level;
    return upper->level == 0 ||
           (levels >= 0 && lower->x >> levels == upper->x && lower->y >> levels == upper->y);
}

/* Lets go of what no longer fits beside the newest, or will not be wanted again. Another solver's
 * entries stay: this one may be working for it. */
static void trim_holds(nt_solving *solving)
{
    const nt_solution_key newest = solving->holds[solving->hold_count - 1].key;
    for (size_t i = solving->hold_count - 1; solving->is_in_order && i-- > 0;) {
        const nt_hold *hold = &solving->holds[i];
        if (hold->key.solver == newest.solver && !hold->is_read &&
            !lies_above(&hold->key, &newest)) {
            nt_entry_demote(hold->entry);
            nt_entry_release(take_hold(solving, i).entry);
        }
    }
    for (size_t i = 0; i + 1 < solving->hold_count;) {
        const bool is_full = solving->held_bytes > solving->hold_budget ||
                             solving->hold_count > NT_MAX_HOLDS - NT_MAX_SOLVERS;
        if (is_full && solving->holds[i].key.solver == newest.solver) {
            nt_entry_release(take_hold(solving, i).entry);
        } else {
            i++;
        }
    }
}

void nt_solving_end_request(nt_solving *solving)
{
    while (solving->hold_count > 0) {
        nt_entry_release(take_hold(solving, 0).entry);
    }
    solving->cancelled = NULL;
}

void nt_solving_clear(nt_solving *solving)
{
    nt_solving_end_request(solving);
    for (size_t i = 0; i < NT_MAX_SOLVERS; i++) {
        nt_aligned_free(solving->workspaces[i].memory);
    }
}

/* ---- Building ---- */

/* The entries that are built next will need some of those above this one. The root and those 1, 2,
 * 4, 8... levels up make a short path to keep, from which any other is soon rebuilt. */
static bool is_worth_keeping(nt_address at, int up)
{
    return at.level == 0 || (up & (up - 1)) == 0;
}

static void use_ancestors(const nt_problem *problem, nt_address at)
{
    for (int up = at.level; up > 1; up--) {
        const nt_solution_key own = nt_solution_key_of(problem, nt_above(at, up));
        const nt_key key = store_key(&own);
        if (renew_hold(problem->solving, &own) == NULL && is_worth_keeping(nt_above(at, up), up)) {
            nt_entry_release(nt_store_find(problem->store, &key));
        }
    }
}

static nt_hold *acquire(const nt_problem *problem, nt_address at, int up, nt_error *error);

/* The parent is found before the entry is claimed, so no builder waits for a solver's own entry. */
static nt_entry *build(const nt_problem *problem, nt_address at, int up, const nt_key *key,
                       nt_error *error)
{
    const void *parent = NULL;
    if (at.level > 0 || at.x != 0 || at.y != 0) {
        const nt_address above = at.level > 0 ? nt_above(at, 1) : (nt_address){0};
        const nt_hold *hold = acquire(problem, above, up + 1, error);
        if (hold == NULL) {
            return NULL;
        }
        parent = nt_entry_value(hold->entry);
    }
    if (!nt_solving_goes_on(problem->solving, error)) {
        return NULL;
    }
    nt_entry *entry = nt_store_claim(problem->store, key);
    nt_built built;
    if (entry == NULL) {
        nt_fail_memory(error);
    } else if (nt_entry_value(entry) != NULL) {
        return entry;
    } else if (problem->solver->build(problem, at, parent, &built, error)) {
        nt_entry_fill(entry, built.value, built.size, problem->solver->free);
        if (!is_worth_keeping(at, up)) {
            nt_entry_demote(entry);
        }
        return entry;
    }
    nt_entry_release(entry);
    if (error->fault == NT_FAULT_MEMORY) {
        nt_store_shed(problem->store);
    }
    return NULL;
}

/* `at` lies `up` levels above the entry that is to be read. The result is the newest hold. */
static nt_hold *acquire(const nt_problem *problem, nt_address at, int up, nt_error *error)
{
    nt_solving *solving = problem->solving;
    const nt_solution_key own = nt_solution_key_of(problem, at);
    nt_hold *hold = renew_hold(solving, &own);
    if (hold != NULL) {
        return hold;
    }
    const nt_key key = store_key(&own);
    nt_entry *entry = nt_store_find(problem->store, &key);
    if (entry == NULL && up == 0) {
        use_ancestors(problem, at);
    }
    if (entry == NULL && (entry = build(problem, at, up, &key, error)) == NULL) {
        return NULL;
    }
    add_hold(solving, (nt_hold){own, .entry = entry});
    trim_holds(solving);
    return &solving->holds[solving->hold_count - 1];
}

const void *nt_solution(const nt_problem *problem, nt_address address, nt_error *error)
{
    nt_hold *hold = acquire(problem, wrapped(problem, address), 0, error);
    if (hold == NULL) {
        return NULL;
    }
    hold->is_read = true;
    return nt_entry_value(hold->entry);
}
