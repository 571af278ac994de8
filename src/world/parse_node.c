/* Reads each named node of a world file by itself. */
#include "base/number.h"
#include "parse.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

typedef struct node_form node_form;

/* One node being read. */
typedef struct {
    const nt_definitions *all;
    const cJSON *json;
    const node_form *form;
    nt_definition *definition;
} reading;

struct node_form {
    nt_node_kind kind;
    int least_inputs, most_inputs; /* under the first of keys.others, which names the operator */
    nt_object_form keys;           /* its options' record is the nt_definition */
    bool (*finish)(const reading *node, nt_error *error); /* or NULL */
};

int nt_definitions_find(const nt_definitions *definitions, const char *name, nt_error *error)
{
    for (int i = 0; i < definitions->count; i++) {
        if (strcmp(definitions->items[i].name, name) == 0) {
            return i;
        }
    }
    nt_suggestion suggestion = {.typed = nt_text_of(name)};
    for (int i = 0; i < definitions->count; i++) {
        nt_suggestion_offer(&suggestion, definitions->items[i].name);
    }
    const char *typed = NT_QUOTE(suggestion.typed);
    if (suggestion.nearest != NULL) {
        nt_refuse(error, NULL, "unknown node \"%s\"; did you mean \"%s\"?", typed,
                  suggestion.nearest);
    } else {
        nt_refuse(error, NULL, "unknown node \"%s\"", typed);
    }
    return -1;
}

static bool add_input(const reading *node, const char *key, const cJSON *value, nt_error *error)
{
    nt_operand *operand = &node->definition->inputs[node->definition->input_count++];
    if (cJSON_IsString(value)) {
        operand->definition = nt_definitions_find(node->all, value->valuestring, error);
        return operand->definition >= 0;
    }
    if (!nt_is_bounded_number(value)) {
        return nt_refuse(error, key,
                         "an input of \"%s\" must be a node's name, or a number within %s", key,
                         NT_NUMBER(NT_MAX_MAGNITUDE));
    }
    *operand = (nt_operand){-1, value->valuedouble};
    return true;
}

static bool read_inputs(const reading *node, nt_error *error)
{
    const char *key = node->form->keys.others[0];
    const cJSON *inputs = cJSON_GetObjectItem(node->json, key);
    int least = node->form->least_inputs;
    int most = node->form->most_inputs;
    if (most == 1) {
        return add_input(node, key, inputs, error);
    }
    int count = cJSON_IsArray(inputs) ? cJSON_GetArraySize(inputs) : 0;
    if (count < least || count > most) {
        return least == most ? nt_refuse(error, key, "\"%s\" takes a list of %d inputs", key, least)
                             : nt_refuse(error, key, "\"%s\" takes a list of %d to %d inputs", key,
                                         least, most);
    }
    for (const cJSON *input = inputs->child; input != NULL; input = input->next) {
        if (!add_input(node, key, input, error)) {
            return false;
        }
    }
    return true;
}

static uint64_t stream_of(const nt_definition *definition)
{
    return XXH3_64bits(definition->name, strlen(definition->name));
}

static bool finish_blend(const reading *node, nt_error *error)
{
    const cJSON *by = cJSON_GetObjectItem(node->json, "by");
    return by != NULL ? add_input(node, "by", by, error)
                      : nt_refuse(error, "by", "\"by\" is missing; it chooses between the inputs");
}

static bool finish_smoothstep(const reading *node, nt_error *error)
{
    const double *edges = node->definition->node.edges;
    return fabs(edges[1] - edges[0]) >= NT_MIN_GAP ||
           nt_refuse(error, "to", "\"from\" and \"to\" must differ by at least %s",
                     NT_NUMBER(NT_MIN_GAP));
}

static bool add_point(nt_curve *curve, const cJSON *point, nt_error *error)
{
    size_t index = curve->count++;
    if (!cJSON_IsArray(point) || cJSON_GetArraySize(point) != 2 ||
        !nt_is_bounded_number(point->child) || !nt_is_bounded_number(point->child->next)) {
        return nt_refuse(error, "points", "point %zu must be [x, y]: two numbers within %s",
                         index + 1, NT_NUMBER(NT_MAX_MAGNITUDE));
    }
    curve->points[index].x = point->child->valuedouble;
    curve->points[index].y = point->child->next->valuedouble;
    return index == 0 || curve->points[index].x - curve->points[index - 1].x >= NT_MIN_GAP ||
           nt_refuse(error, "points", "the x of point %zu must be at least %s above the one before",
                     index + 1, NT_NUMBER(NT_MIN_GAP));
}

static bool finish_curve(const reading *node, nt_error *error)
{
    const cJSON *points = cJSON_GetObjectItem(node->json, "points");
    int count = cJSON_IsArray(points) ? cJSON_GetArraySize(points) : 0;
    if (count < 2 || count > NT_MAX_CURVE_POINTS) {
        return nt_refuse(error, "points",
                         "\"points\" must be a list of 2 to %d points, each [x, y]",
                         NT_MAX_CURVE_POINTS);
    }
    for (const cJSON *point = points->child; point != NULL; point = point->next) {
        if (!add_point(&node->definition->node.curve, point, error)) {
            return false;
        }
    }
    return true;
}

static bool finish_warp(const reading *node, nt_error *error)
{
    nt_space *space = &node->definition->space;
    node->definition->is_warp = true;
    space->stream = stream_of(node->definition);
    return nt_repeat_check(space->repeat, "frequency", space->warp.frequency, error);
}

#define AT(member) offsetof(nt_definition, member)
#define ANY_NUMBER -NT_MAX_MAGNITUDE, NT_MAX_MAGNITUDE

static const nt_option range_option = {"range", NULL,  NT_OPTION_PAIR, ANY_NUMBER,
                                       NULL,    "0,1", NULL,           AT(node.noise.range)};
static const nt_option smoothstep_options[] = {
    {"from", NULL, NT_OPTION_NUMBER, ANY_NUMBER, NULL, NULL, NULL, AT(node.edges[0])},
    {"to", NULL, NT_OPTION_NUMBER, ANY_NUMBER, NULL, NULL, NULL, AT(node.edges[1])},
};
static const nt_option terrace_options[] = {
    {"step", NULL, NT_OPTION_NUMBER, NT_MIN_GAP, NT_MAX_MAGNITUDE, NULL, NULL, NULL,
     AT(node.terrace.step)},
    {"sharpness", NULL, NT_OPTION_NUMBER, 0, 1, NULL, "0.5", NULL, AT(node.terrace.sharpness)},
};
static const nt_option warp_options[] = {
    {"distance", NULL, NT_OPTION_NUMBER, 0, 1, NULL, NULL, NULL, AT(space.warp.distance)},
    {"frequency", NULL, NT_OPTION_NUMBER, NT_MIN_FREQUENCY, NT_MAX_FREQUENCY, NULL, NULL, NULL,
     AT(space.warp.frequency)},
    {"octaves", NULL, NT_OPTION_INTEGER, 1, NT_MAX_WARP_OCTAVES, NULL, "1", NULL,
     AT(space.warp.octaves)},
    {"repeat", NULL, NT_OPTION_CHOICE, 0, 0, nt_repeat_choices, "none", NULL, AT(space.repeat)},
};

#define OPTIONS(table) table, NT_COUNT(table)

static const node_form operators[] = {
    {NT_NODE_ADD, 2, NT_MAX_INPUTS, {NULL, 0, {"add", "note"}}, NULL},
    {NT_NODE_SUBTRACT, 2, 2, {NULL, 0, {"subtract", "note"}}, NULL},
    {NT_NODE_MULTIPLY, 2, NT_MAX_INPUTS, {NULL, 0, {"multiply", "note"}}, NULL},
    {NT_NODE_MIN, 2, NT_MAX_INPUTS, {NULL, 0, {"min", "note"}}, NULL},
    {NT_NODE_MAX, 2, NT_MAX_INPUTS, {NULL, 0, {"max", "note"}}, NULL},
    {NT_NODE_BLEND, 2, 2, {NULL, 0, {"blend", "by", "note"}}, finish_blend},
    {NT_NODE_SMOOTHSTEP,
     1,
     1,
     {OPTIONS(smoothstep_options), {"smoothstep", "note"}},
     finish_smoothstep},
    {NT_NODE_CURVE, 1, 1, {NULL, 0, {"curve", "points", "note"}}, finish_curve},
    {NT_NODE_TERRACE, 1, 1, {OPTIONS(terrace_options), {"terrace", "note"}}, NULL},
    {.least_inputs = 1, 1, {OPTIONS(warp_options), {"warp", "note"}}, finish_warp},
};

static bool read_fractal(const cJSON *json, nt_definition *definition, nt_error *error)
{
    static const nt_object_form form = {OPTIONS(nt_fractal_options), {"range", "note"}};
    nt_node *node = &definition->node;
    node->kind = NT_NODE_FRACTAL;
    node->noise.stream = stream_of(definition);
    nt_option_set_defaults(&range_option, 1, definition);
    const cJSON *range = cJSON_GetObjectItem(json, range_option.name);
    return nt_read_object(json, &form, &node->noise.fractal, error) &&
           (range == NULL || nt_option_read_json(&range_option, range, definition, error)) &&
           nt_fractal_check(&node->noise.fractal, error);
}

/* A fractal has a "warp" too, but there it is a distance. */
static const node_form *find_operator(const cJSON *json, nt_error *error)
{
    char names[256];
    nt_writer writer = nt_writer_on(names, sizeof names);
    for (const node_form *form = operators; form < operators + NT_COUNT(operators); form++) {
        const cJSON *input = cJSON_GetObjectItem(json, form->keys.others[0]);
        if (input != NULL && !(form->finish == finish_warp && cJSON_IsNumber(input))) {
            return form;
        }
        nt_write(&writer, form == operators ? "" : ", ");
        nt_write(&writer, form->keys.others[0]);
    }
    nt_refuse(error, NULL, "a node is an object with either a noise \"type\" or an operator: %s",
              names);
    return NULL;
}

static bool read_node(const nt_definitions *all, const cJSON *json, nt_definition *definition,
                      nt_error *error)
{
    const cJSON *note = cJSON_GetObjectItem(json, "note");
    if (note != NULL && !cJSON_IsString(note)) {
        return nt_refuse(error, "note", "\"note\" must be text");
    }
    if (cJSON_GetObjectItem(json, "type") != NULL) {
        return read_fractal(json, definition, error);
    }
    reading node = {all, json, find_operator(json, error), definition};
    if (node.form == NULL) {
        return false;
    }
    definition->node.kind = node.form->kind;
    return nt_read_object(json, &node.form->keys, definition, error) && read_inputs(&node, error) &&
           (node.form->finish == NULL || node.form->finish(&node, error));
}

/* Names come first, since a node may use one from further down. */
static bool read_names(nt_definitions *definitions, const cJSON *nodes, nt_error *error)
{
    int count = cJSON_IsObject(nodes) ? cJSON_GetArraySize(nodes) : 0;
    if (count < 1 || count > NT_MAX_NODES) {
        return nt_refuse(error, "nodes", "\"nodes\" must be an object of 1 to %d named nodes",
                         NT_MAX_NODES);
    }
    definitions->count = 0;
    for (const cJSON *node = nodes->child; node != NULL; node = node->next) {
        nt_text name = nt_text_of(node->string);
        if (name.size < 1 || name.size > NT_MAX_NODE_NAME) {
            return nt_refuse(error, NULL, "node \"%s\": a name must be 1 to %d bytes long",
                             NT_QUOTE(name), NT_MAX_NODE_NAME);
        }
        nt_definition *definition = &definitions->items[definitions->count++];
        memset(definition, 0, sizeof *definition);
        definition->name = node->string;
    }
    return true;
}

bool nt_definitions_read(nt_definitions *definitions, const cJSON *nodes, nt_error *error)
{
    if (!read_names(definitions, nodes, error)) {
        return false;
    }
    nt_definition *definition = definitions->items;
    for (const cJSON *node = nodes->child; node != NULL; node = node->next, definition++) {
        if (!read_node(definitions, node, definition, error)) {
            return nt_fail_within(error, "node \"%s\"", definition->name);
        }
    }
    return true;
}
