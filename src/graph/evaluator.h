/* Runs a field's program over one block at a time. */
#ifndef NOISETILE_GRAPH_EVALUATOR_H
#define NOISETILE_GRAPH_EVALUATOR_H

#include "program.h"

/* One thread's working memory. */
typedef struct nt_evaluator nt_evaluator;

nt_evaluator *nt_evaluator_create(nt_isa isa); /* NULL without memory */
void nt_evaluator_destroy(nt_evaluator *evaluator);

/* What solved nodes need, which its owner may set while the store is still NULL. */
typedef struct {
    nt_store_user store;          /* without one, it keeps a few solutions for itself */
    const atomic_bool *cancelled; /* or NULL */
} nt_solving;

nt_solving *nt_evaluator_solving(nt_evaluator *evaluator);

/* Solved nodes are read at `detail`, in pixels per unit of u. `field` and `error` must last while
 * the program runs. NULL on failure. */
const nt_program *nt_evaluator_load(nt_evaluator *evaluator, const nt_field *field, double detail,
                                    nt_error *error);

/* Sets as many outputs as the program has, even on failure. They last until the next call. */
bool nt_evaluate_block(nt_evaluator *evaluator, const nt_block *block, const nt_samples *outputs[]);

/* Loads a field of a solved node's inputs, and fills the patch from it. */
bool nt_evaluate_patch(nt_evaluator *evaluator, nt_field inputs, const nt_land_patch *patch,
                       nt_error *error);

/* The same links as nt_list_streams, for the first drain of the program, if it has one. */
bool nt_evaluate_streams(nt_evaluator *evaluator, const double box[4], nt_buffer *links);

#endif
