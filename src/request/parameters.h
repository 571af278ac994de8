/* The one table of parameters. It drives parsing, the canonical query, /meta, the OpenAPI document
 * and docs/parameters.md. */
#ifndef NOISETILE_REQUEST_PARAMETERS_H
#define NOISETILE_REQUEST_PARAMETERS_H

#include "spec.h"

typedef enum {
    NT_GROUP_TILE,
    NT_GROUP_WINDOW,
    NT_GROUP_NOISE, /* a world replaces these */
    NT_GROUP_FIELD, /* and keeps these */
    NT_GROUP_IMAGE,
    NT_GROUP_POINT, /* only the route of its name takes this, or any of the next */
    NT_GROUP_POINTS,
    NT_GROUP_GAZETTEER,
    NT_GROUP_SHADER,
    NT_GROUP_COUNT,
} nt_group;

const char *nt_group_name(nt_group group);

/* The table starts with z, x and y. */
enum { NT_POSITION_PARAMETERS = 3 };
#define NT_POSITION_BITS ((UINT64_C(1) << NT_POSITION_PARAMETERS) - 1)

/* A window has none of those. */
static inline size_t nt_first_row_of(const nt_spec *spec)
{
    return nt_window_is_tile(&spec->window) ? 0 : NT_POSITION_PARAMETERS;
}

enum { NT_MAX_PARAMETERS = 64 };

typedef enum { NT_GLSL, NT_GODOT } nt_language;

/* Which of a gazetteer's places to list. */
typedef struct {
    nt_place_kind kind;
    char words[NT_PLACE_NAME_SIZE];
    int64_t limit, id; /* the latter is -1 for any */
    nt_box bounds;
} nt_search;

/* The record of the last four groups' options. The others' is an nt_spec. */
typedef struct {
    double at[2], place[2], lon, lat;
    char path[4096];
    int64_t samples;
    nt_y_axis y_axis;
    nt_search search;
    nt_language language;
} nt_point_options;

typedef struct {
    size_t count;      /* of all */
    size_t spec_count; /* of those that a spec holds */
    nt_option options[NT_MAX_PARAMETERS];
    nt_group groups[NT_MAX_PARAMETERS];
    uint64_t group_bits[NT_GROUP_COUNT];
    nt_spec defaults;
} nt_parameter_table;

const nt_parameter_table *nt_parameters(void);
const nt_option *nt_parameter_named(const char *name); /* or NULL */
uint64_t nt_parameter_bit(const nt_option *option);    /* as in nt_spec's `given` */
const nt_option *nt_first_parameter(uint64_t bits);    /* in the table's order; `bits` is not 0 */

extern const nt_choice nt_projection_choices[];

/* Whether it is one of the few that a newcomer should see first. */
bool nt_parameter_is_common(const nt_option *option);

/* The defaults that go with `world`, which may be NULL. The depth is left to the layer. */
void nt_spec_set_defaults(nt_spec *spec, const nt_world *world);

#endif
