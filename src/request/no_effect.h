/* When a parameter has no effect on the pixels. It is then no part of the tile's identity. */
#ifndef NOISETILE_REQUEST_NO_EFFECT_H
#define NOISETILE_REQUEST_NO_EFFECT_H

#include "spec.h"

typedef struct {
    const char *parameter; /* NULL in an unused clause */
    const char *values;    /* canonical spellings, separated by spaces; empty for no value */
    bool negated;
} nt_clause;

/* `parameter` has no effect when all the clauses hold. */
typedef struct {
    const char *parameter;
    nt_clause when[3];
    const char *except_through; /* other parameters that may take their values from it, or NULL */
} nt_no_effect_rule;

extern const nt_no_effect_rule nt_no_effect_rules[]; /* ends with a NULL parameter */

/* Whether the rule's clause holds for `value`. A clause on the layer that lists no values holds for
 * each layer that does not use the rule's parameter. */
bool nt_clause_admits(const nt_no_effect_rule *rule, const nt_clause *clause, const char *value);

/* The first rule by which `option` has no effect on the spec's pixels, or NULL. */
const nt_no_effect_rule *nt_why_no_effect(const nt_option *option, const nt_spec *spec);

#endif
