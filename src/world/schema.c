#include "schema.h"
#include "base/c_locale.h"
#include "base/option_schema.h"
#include "graph/cover.h"
#include "keys.h"
#include "knobs.h"

#include <stdio.h>

static void put_reference(nt_json schema, const char *definition)
{
    char target[64];
    snprintf(target, sizeof target, "#/definitions/%s", definition);
    nt_put_string(schema, "$ref", target);
}

static void put_option(nt_json properties, const char *name, const nt_option *option)
{
    nt_json schema = nt_put_object(properties, name);
    nt_put_option_schema(schema, option, NT_ALL_WORDS);
    nt_put_option_default(schema, option);
    nt_put_string(schema, "description", option->help);
}

/* Returns the schema's "properties". */
static nt_json put_form(nt_json schema, const nt_object_form *form)
{
    nt_put_string(schema, "type", "object");
    nt_put(schema, "additionalProperties", cJSON_CreateFalse());
    nt_json required = nt_put_array(schema, "required");
    nt_json properties = nt_put_object(schema, "properties");
    for (const nt_json_key *key = form->others; key->name != NULL; key++) {
        nt_json value = nt_put(properties, key->name, cJSON_Parse(key->schema));
        nt_put_string(value, "description", key->help);
        if (key->required) {
            nt_put_string(required, NULL, key->name);
        }
    }
    for (size_t i = 0; i < form->count; i++) {
        const nt_option *option = &form->options[i];
        put_option(properties, option->name, option);
        if (option->alias != NULL) {
            put_option(properties, option->alias, option);
        }
        if (option->fallback == NULL) {
            nt_put_string(required, NULL, option->name);
        }
    }
    return properties;
}

static void put_inputs(nt_json properties, const nt_node_kind *kind)
{
    if (kind->most_inputs == 1) {
        nt_put(properties, kind->key, cJSON_Parse(NT_INPUT_SCHEMA));
    } else if (kind->most_inputs > 1) {
        nt_json list = nt_put_object(properties, kind->key);
        nt_put_string(list, "type", "array");
        nt_put(list, "items", cJSON_Parse(NT_INPUT_SCHEMA));
        nt_put_number(list, "minItems", kind->least_inputs);
        nt_put_number(list, "maxItems", kind->most_inputs);
    }
}

/* A knob's name may stand for any number. */
static void allow_knobs(nt_json schema)
{
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItem(schema.item, "type"));
    if (type != NULL && nt_list_holds("number integer", nt_text_of(type))) {
        cJSON *old = cJSON_DetachItemFromObject(schema.item, "type");
        nt_json types = nt_put_array(schema, "type");
        nt_put_string(types, NULL, type);
        cJSON_Delete(old);
        nt_put_string(types, NULL, "string");
        nt_put_string(schema, "pattern", "^[a-z_][a-z_0-9]*$");
    }
    cJSON *choices = cJSON_DetachItemFromObject(schema.item, "oneOf");
    if (choices != NULL) {
        nt_put(schema, "anyOf", choices); /* since "auto" now passes as a name too */
    }
    for (cJSON *child = schema.item ? schema.item->child : NULL; child; child = child->next) {
        allow_knobs((nt_json){child, schema.failed});
    }
}

static void put_kind(nt_json schema, const nt_node_kind *kind)
{
    nt_json properties = put_form(schema, &kind->keys);
    put_inputs(properties, kind);
    allow_knobs(properties);
    nt_json note = nt_put_object(properties, "note");
    nt_put_string(note, "type", "string");
    nt_put_string(note, "description", "A comment.");
}

/* A node is of the first kind whose key it has. Choosing so, with `if`, lets an editor report that
 * kind's own complaint, where `oneOf` would give every kind's. */
static void put_nodes(nt_json definitions)
{
    nt_json node = nt_put_object(definitions, "node");
    nt_put_string(node, "type", "object");
    nt_json offered = nt_put_object(node, "properties"); /* to complete an empty node with */
    for (nt_kind_id id = 0; id < NT_NODE_KIND_COUNT; id++) {
        const nt_node_kind *kind = nt_kind_of(id);
        if (kind->key != NULL) {
            nt_put_string(nt_put_object(offered, kind->key), "description", kind->help);
            nt_put_string(nt_put_array(nt_put_object(node, "if"), "required"), NULL, kind->key);
            put_reference(nt_put_object(node, "then"), kind->key);
            node = nt_put_object(node, "else");
            put_kind(nt_put_object(definitions, kind->key), kind);
        }
    }
    nt_put_string(nt_put_array(node, "required"), NULL, nt_kind_of(NT_NODE_FRACTAL)->key);
}

bool nt_world_schema(nt_bytes *text, nt_error *error)
{
    NT_USE_C_LOCALE();
    bool failed;
    nt_json root = nt_json_begin(&failed);
    nt_put_string(root, "$schema", "http://json-schema.org/draft-07/schema#");
    nt_put_string(root, "title", "A noisetile world");
    put_form(root, &nt_world_form);
    nt_put(root, "if", cJSON_Parse("{\"required\": [\"extends\"]}"));
    nt_put(root, "else", cJSON_Parse("{\"required\": [\"output\", \"nodes\"]}"));
    nt_json definitions = nt_put_object(root, "definitions");
    put_form(nt_put_object(definitions, "view"), &nt_view_form);
    put_form(nt_put_object(definitions, "layer"), &nt_cover_layer_form);
    put_form(nt_put_object(definitions, "scatter"), &nt_scatter_form);
    nt_json knob = nt_put_object(definitions, "knob");
    put_form(knob, &nt_knob_form);
    cJSON_DeleteItemFromObject(knob.item, "required"); /* a base's knob has them already */
    put_nodes(definitions);
    return nt_json_finish(root, text, error);
}
