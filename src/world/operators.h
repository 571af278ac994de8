/* A world's operators, over the samples of one block. */
#ifndef NOISETILE_WORLD_OPERATORS_H
#define NOISETILE_WORLD_OPERATORS_H

#include "graph.h"

typedef struct {
    /* For any node but a fractal. */
    void (*apply)(const nt_node *node, const nt_samples *const inputs[3], const nt_block *block,
                  nt_samples *out);
    /* Maps the ends of `range` to h = 0 and h = 1, and clamps. */
    void (*normalise)(const nt_samples *input, const double range[2], const nt_block *block,
                      nt_samples *out);
    /* Whether all that the rows hold lies from `low` to `high`. */
    bool (*stays_within)(const nt_channel *plane, nt_span rows, float low, float high);
} nt_operator_kernels;

NT_DECLARE_PER_ISA(nt_operator_kernels, nt_operators);

#endif
