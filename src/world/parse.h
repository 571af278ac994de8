/* From a world file's text to a world. docs/world-format.md describes the files. */
#ifndef NOISETILE_WORLD_PARSE_H
#define NOISETILE_WORLD_PARSE_H

#include "graph.h"

#include <cJSON.h>

enum { NT_MAX_WORLD_FILE_SIZE = 65536, NT_MAX_NODE_NAME = 63, NT_MAX_INPUTS = 16 };

#define NT_MIN_FREQUENCY 0x1p-10
#define NT_MAX_FREQUENCY 0x1p24
#define NT_MIN_GAP 1e-6 /* between two numbers whose difference divides */

/* A NUL follows `text`. Release a parsed world with nt_world_clear; a refused one holds nothing. */
bool nt_world_parse(nt_world *world, const char *name, nt_text text, nt_error *error);
void nt_world_clear(nt_world *world);

/* ---- The parser's own parts ---- */

extern const nt_choice nt_repeat_choices[];

/* Refuses a repeating lattice whose `name`, frequency or lacunarity, is not whole. */
bool nt_repeat_check(nt_repeat repeat, const char *name, double value, nt_error *error);

/* The keys of one kind of JSON object. */
typedef struct {
    const nt_option *options; /* one without a default is required */
    size_t count;
    const char *others[8]; /* those that the caller reads itself; ends with NULL */
} nt_object_form;

/* Reads the options, or their defaults, into `record`. Refuses a key that the form lacks. */
bool nt_read_object(const cJSON *object, const nt_object_form *form, void *record, nt_error *error);

/* Whether `value` is a number within NT_MAX_MAGNITUDE. */
bool nt_is_bounded_number(const cJSON *value);

/* Another named node, or a number. */
typedef struct {
    int definition; /* negative for a number */
    double number;
} nt_operand;

/* A named node as the file gives it. */
typedef struct {
    const char *name; /* belongs to the JSON */
    bool is_warp;
    nt_space space; /* for a warp, without its parent */
    nt_node node;   /* otherwise, without its inputs or space */
    int input_count;
    nt_operand inputs[NT_MAX_INPUTS];
} nt_definition;

typedef struct {
    int count;
    nt_definition items[NT_MAX_NODES];
} nt_definitions;

bool nt_definitions_read(nt_definitions *definitions, const cJSON *nodes, nt_error *error);

/* The index of the node `name`. Failing that, -1, and a refusal that suggests the nearest. */
int nt_definitions_find(const nt_definitions *definitions, const char *name, nt_error *error);

/* Checks every definition for cycles, and lays out those that `output` uses. */
bool nt_graph_link(nt_graph *graph, const nt_definitions *definitions, int output, nt_error *error);

#endif
