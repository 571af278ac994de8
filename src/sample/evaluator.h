/* Runs a field's plan over one block at a time. */
#ifndef NOISETILE_SAMPLE_EVALUATOR_H
#define NOISETILE_SAMPLE_EVALUATOR_H

#include "base/buffer.h"
#include "graph/plan/plan.h"
#include "solve/solving.h"

/* One thread's working memory. */
typedef struct nt_evaluator nt_evaluator;

nt_evaluator *nt_evaluator_create(nt_isa isa, nt_solving *solving); /* NULL without memory */
void nt_evaluator_destroy(nt_evaluator *evaluator);

/* Roughly, the bytes that it grows to for a field, with those for solving. */
size_t nt_evaluating_memory(const nt_field *field);

/* Solved nodes are read at `detail`, in pixels per unit of u. `field` and `error` must last while
 * the plan runs. NULL on failure. */
const nt_plan *nt_evaluator_load(nt_evaluator *evaluator, const nt_field *field, double detail,
                                 nt_error *error);

/* Sets as many outputs as the plan has, even on failure. They last until the next call. */
bool nt_evaluate_block(nt_evaluator *evaluator, const nt_block *block, const nt_samples *outputs[]);

/* Loads a field of a solved node's inputs, and fills the patch from it. */
bool nt_evaluate_patch(nt_evaluator *evaluator, nt_field inputs, const nt_patch *patch,
                       nt_error *error);

/* The same links as nt_list_streams, for the first drain of the plan, if it has one. */
bool nt_evaluator_use_drain(nt_evaluator *evaluator, nt_solution_user *use, void *context);

#endif
