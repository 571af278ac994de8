/* Reads each named node of a world file, by the table of kinds. */
#include "base/json.h"
#include "base/number.h"
#include "graph.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

bool nt_read_operand(const nt_graph *graph, const char *key, const cJSON *value,
                     nt_operand *operand, nt_error *error)
{
    if (cJSON_IsString(value)) {
        operand->node = nt_graph_find(graph, value->valuestring, error);
        return operand->node >= 0;
    }
    if (!nt_is_number_within(value, NT_MAX_MAGNITUDE)) {
        return nt_refuse(error, key,
                         "an input of \"%s\" must be a node's name, or a number within %s", key,
                         NT_NUMBER(NT_MAX_MAGNITUDE));
    }
    *operand = (nt_operand){-1, value->valuedouble};
    return true;
}

static bool add_input(const nt_graph *graph, nt_node *node, const char *key, const cJSON *value,
                      nt_error *error)
{
    return nt_read_operand(graph, key, value, &node->inputs[node->input_count++], error);
}

static bool read_inputs(const nt_graph *graph, nt_node *node, const cJSON *json, nt_error *error)
{
    const nt_node_kind *kind = nt_kind_of(node->kind);
    const char *key = kind->key;
    const cJSON *inputs = cJSON_GetObjectItem(json, key);
    const int least = kind->least_inputs;
    const int most = kind->most_inputs;
    if (most <= 1) {
        return most == 0 || add_input(graph, node, key, inputs, error) ||
               nt_fail_at_key(error, key);
    }
    int count = cJSON_IsArray(inputs) ? cJSON_GetArraySize(inputs) : 0;
    if (count < least || count > most) {
        return least == most ? nt_refuse(error, key, "\"%s\" takes a list of %d inputs", key, least)
                             : nt_refuse(error, key, "\"%s\" takes a list of %d to %d inputs", key,
                                         least, most);
    }
    for (const cJSON *input = inputs->child; input != NULL; input = input->next) {
        if (!add_input(graph, node, key, input, error)) {
            nt_fail_at_index(error, (size_t)node->input_count - 1);
            return nt_fail_at_key(error, key);
        }
    }
    return true;
}

static bool read_named_inputs(const nt_graph *graph, nt_node *node, const cJSON *json,
                              nt_error *error)
{
    const nt_node_kind *kind = nt_kind_of(node->kind);
    for (size_t i = 0; i < NT_COUNT(kind->named_inputs) && kind->named_inputs[i].key != NULL; i++) {
        const nt_named_input named = kind->named_inputs[i];
        const cJSON *input = cJSON_GetObjectItem(json, named.key);
        if (input == NULL && isnan(named.fallback)) {
            return nt_refuse(error, named.key,
                             "\"%s\" is missing; it must be a node's name or a number", named.key);
        }
        if (input == NULL) {
            node->inputs[node->input_count++] = (nt_operand){-1, named.fallback};
        } else if (!add_input(graph, node, named.key, input, error)) {
            return nt_fail_at_key(error, named.key);
        }
    }
    return true;
}

/* A fractal that lacks its type may still have a "warp", but there it is a number. */
static bool is_of_kind(const cJSON *json, nt_kind_id id)
{
    const char *key = nt_kind_of(id)->key;
    const cJSON *value = key != NULL ? cJSON_GetObjectItem(json, key) : NULL;
    return value != NULL && !(id == NT_NODE_WARP && cJSON_IsNumber(value));
}

static bool find_kind(const cJSON *json, nt_kind_id *id, nt_error *error)
{
    char keys[sizeof error->detail];
    nt_writer writer = nt_writer_on(keys, sizeof keys);
    for (nt_kind_id each = 0; each < NT_NODE_KIND_COUNT; each++) {
        const nt_node_kind *kind = nt_kind_of(each);
        if (is_of_kind(json, each)) {
            *id = each;
            return true;
        }
        if (each != NT_NODE_FRACTAL && kind->key != NULL) {
            nt_write(&writer, writer.length > 0 ? ", " : "");
            nt_write(&writer, kind->key);
        }
    }
    return nt_refuse(error, NULL,
                     "a node is an object with either a noise \"type\" or an operator: %s", keys);
}

/* The kind's own keys, and those of every node. */
static nt_object_form form_of(const nt_node_kind *kind)
{
    nt_object_form form = kind->keys;
    nt_json_key *end = form.others;
    while (end->name != NULL) {
        end++;
    }
    if (kind->most_inputs > 0) {
        end++->name = kind->key;
    }
    end->name = "note";
    return form;
}

/* A note changes no value. Lengths in metres depend on the ground's width. */
static uint64_t identity_of(const cJSON *json, const char *name, double width)
{
    uint64_t identity = XXH3_64bits_withSeed(name, strlen(name), XXH3_64bits(&width, sizeof width));
    for (const cJSON *key = json->child; key != NULL; key = key->next) {
        identity += key != cJSON_GetObjectItem(json, "note") ? nt_json_hash(key, 0) : 0;
    }
    return identity;
}

/* A node's randomness comes from its name, so that adding or moving others never changes it. */
static uint64_t stream_of(const char *name, const char *prefix)
{
    while (prefix != NULL && strncmp(name, prefix, strlen(prefix)) == 0) {
        name += strlen(prefix);
    }
    return XXH3_64bits(name, strlen(name));
}

static bool read_node(const nt_graph *graph, nt_node *node, const cJSON *json, const cJSON *nodes,
                      const nt_node_context *world, nt_error *error)
{
    const cJSON *note = cJSON_GetObjectItem(json, "note");
    if (note != NULL && !cJSON_IsString(note)) {
        return nt_refuse(error, "note", "\"note\" must be text");
    }
    if (!find_kind(json, &node->kind, error)) {
        return false;
    }
    const nt_node_kind *kind = nt_kind_of(node->kind);
    if (kind->settings_size > 0 && (node->settings = calloc(1, kind->settings_size)) == NULL) {
        return nt_fail_memory(error);
    }
    const nt_object_form form = form_of(kind);
    node->inputs[0].node = -1; /* so a solver without inputs samples the number 0 */
    node->stream = stream_of(node->name, world->neutral_prefix);
    const nt_node_text text = {json, nodes, node->inputs, node->stream, world, &node->identity};
    node->identity = identity_of(json, node->name, world->ground.width);
    return nt_read_object(json, &form, node->settings, error) &&
           read_inputs(graph, node, json, error) && read_named_inputs(graph, node, json, error) &&
           (kind->parse == NULL || kind->parse(node->settings, &text, error));
}

/* Names come first, since a node may use one from further down. */
static bool read_names(nt_graph *graph, const cJSON *nodes, nt_error *error)
{
    for (const cJSON *json = nodes->child; json != NULL; json = json->next) {
        nt_text name = nt_text_of(json->string);
        if (name.size < 1 || name.size > NT_MAX_NODE_NAME) {
            nt_refuse(error, NULL, "a name must be 1 to %d bytes long", NT_MAX_NODE_NAME);
            return nt_fail_in_node(error, json->string);
        }
        memcpy(graph->nodes[graph->count++].name, name.data, name.size);
    }
    return true;
}

static bool read_nodes(nt_graph *graph, const cJSON *nodes, const nt_node_context *world,
                       nt_error *error)
{
    nt_node *node = graph->nodes;
    for (const cJSON *json = nodes->child; json != NULL; json = json->next, node++) {
        if (!read_node(graph, node, json, nodes, world, error)) {
            return nt_fail_in_node(error, node->name);
        }
    }
    return true;
}

nt_graph *nt_graph_read(const cJSON *nodes, const nt_node_context *world, nt_error *error)
{
    int count = cJSON_IsObject(nodes) ? cJSON_GetArraySize(nodes) : 0;
    if (count < 1 || count > NT_MAX_NODES) {
        nt_refuse(error, "nodes", "\"nodes\" must be an object of 1 to %d named nodes",
                  NT_MAX_NODES);
        return NULL;
    }
    nt_graph *graph =
        calloc(1, sizeof *graph + (size_t)(count + NT_FEATURE_NODES) * sizeof(nt_node));
    if (graph == NULL) {
        nt_fail_memory(error);
        return NULL;
    }
    graph->ground = world->ground;
    graph->total = count;
    if (!read_names(graph, nodes, error) || !read_nodes(graph, nodes, world, error)) {
        nt_graph_destroy(graph);
        graph = NULL;
    }
    return graph;
}
