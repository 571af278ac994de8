/* The one table of parameters. It drives parsing, the canonical query, /meta, the OpenAPI document
 * and docs/parameters.md. */
#ifndef NOISETILE_REQUEST_PARAMETERS_H
#define NOISETILE_REQUEST_PARAMETERS_H

#include "spec.h"

typedef enum {
    NT_GROUP_TILE,
    NT_GROUP_NOISE, /* a world replaces these */
    NT_GROUP_FIELD, /* and keeps these */
    NT_GROUP_IMAGE,
    NT_GROUP_POINT, /* only /point takes these */
    NT_GROUP_COUNT,
} nt_group;

const char *nt_group_name(nt_group group);

/* The table starts with z, x and y. */
enum { NT_MAX_PARAMETERS = 64, NT_POSITION_PARAMETERS = 3 };

/* The record of the point group's options. The others' is an nt_spec. */
typedef struct {
    double at[2], lon, lat;
} nt_place;

typedef struct {
    size_t count;      /* of all */
    size_t spec_count; /* of those before the point group */
    nt_option options[NT_MAX_PARAMETERS];
    nt_group groups[NT_MAX_PARAMETERS];
    uint64_t group_bits[NT_GROUP_COUNT];
    nt_spec defaults;
} nt_parameter_table;

const nt_parameter_table *nt_parameters(void);
const nt_option *nt_parameter_named(const char *name); /* or NULL */
uint64_t nt_parameter_bit(const nt_option *option);    /* as in nt_spec's `given` */

/* Whether it is one of the few that a newcomer should see first. */
bool nt_parameter_is_common(const nt_option *option);

/* The defaults that go with `world`, which may be NULL. The depth is left to the layer. */
void nt_spec_set_defaults(nt_spec *spec, const nt_world *world);

/* ---- Layers ---- */

/* How a layer's pixels hold metres: offset + step * (65536 R + 256 G + B). */
typedef struct {
    const char *name;
    double offset, step;
} nt_encoding;

typedef struct {
    int depths[4];        /* the default first; ends with 0 */
    nt_encoding encoding; /* with no name, if the pixels are not metres */
} nt_layer_traits;

const nt_layer_traits *nt_layer_traits_of(nt_layer layer);

/* ---- When a parameter has no effect ---- */

typedef struct {
    const char *parameter; /* NULL in an unused clause */
    const char *values;    /* canonical spellings, separated by spaces */
    bool negated;
} nt_clause;

/* `parameter` has no effect when all the clauses hold. */
typedef struct {
    const char *parameter;
    nt_clause when[2];
} nt_no_effect_rule;

extern const nt_no_effect_rule nt_no_effect_rules[]; /* ends with a NULL parameter */

bool nt_clause_admits(const nt_clause *clause, const char *value);

/* The first rule by which `option` has no effect on the spec's pixels, or NULL. */
const nt_no_effect_rule *nt_why_no_effect(const nt_option *option, const nt_spec *spec);

#endif
