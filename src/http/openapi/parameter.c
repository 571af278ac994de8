#include "parameter.h"
#include "base/option_schema.h"
#include "render/render.h"
#include "request/no_effect.h"
#include "request/parameters.h"

static bool is_canonical(const nt_option *option, const nt_choice *choice)
{
    return nt_choice_word(option->choices, choice->value) == choice->word;
}

static void put_world_names(nt_json schema, const nt_catalog *catalog)
{
    nt_put_string(schema, "type", "string");
    nt_json names = nt_put_array(schema, "enum");
    for (size_t i = 0; i < nt_catalog_count(catalog); i++) {
        nt_put_string(names, NULL, nt_catalog_at(catalog, i)->name);
    }
}

void nt_put_parameter_schema(nt_json schema, const nt_option *option, bool oblong,
                             const nt_limits *limits)
{
    nt_option limited = *option;
    limited.max = option->kind == NT_OPTION_SIZE ? (double)limits->max_size : option->max;
    limited.kind = option->kind == NT_OPTION_SIZE && !oblong ? NT_OPTION_INTEGER : option->kind;
    if (option == nt_parameter_named("world")) {
        put_world_names(schema, limits->catalog);
    } else {
        nt_put_option_schema(schema, &limited, NT_CANONICAL_WORDS);
    }
}

/* Lists every value for which the clause holds. Only a choice's clause is ever negated. */
static void put_clause(nt_json condition, const nt_no_effect_rule *rule, const nt_clause *clause)
{
    const nt_option *option = nt_parameter_named(clause->parameter);
    nt_json values = nt_put_array(condition, option->name);
    if (option->kind != NT_OPTION_CHOICE) {
        nt_put_string(values, NULL, clause->values);
        return;
    }
    for (const nt_choice *choice = option->choices; choice->word != NULL; choice++) {
        if (is_canonical(option, choice) && nt_clause_admits(rule, clause, choice->word)) {
            nt_put_string(values, NULL, choice->word);
        }
    }
}

static void put_no_effect_rules(nt_json conditions, const nt_option *option)
{
    for (const nt_no_effect_rule *rule = nt_no_effect_rules; rule->parameter != NULL; rule++) {
        if (nt_parameter_named(rule->parameter) != option || rule->except_through != NULL) {
            continue;
        }
        nt_json condition = nt_put_object(conditions, NULL);
        for (size_t i = 0; i < NT_COUNT(rule->when) && rule->when[i].parameter != NULL; i++) {
            put_clause(condition, rule, &rule->when[i]);
        }
    }
}

static void put_depths(nt_json by_layer)
{
    for (const nt_choice *layer = nt_parameter_named("layer")->choices; layer->word; layer++) {
        nt_json depths = nt_put_array(by_layer, layer->word);
        for (const int *depth = nt_layers[layer->value].depths; *depth; depth++) {
            nt_put_number(depths, NULL, *depth);
        }
    }
}

void nt_put_parameter(nt_json parameter, const nt_option *option, bool oblong,
                      const nt_limits *limits)
{
    const nt_parameter_table *table = nt_parameters();
    nt_put_string(parameter, "name", option->name);
    nt_put_string(parameter, "in", "query");
    nt_put_string(parameter, "description", option->help);
    if (nt_option_list_length(option) > 0) {
        nt_put(parameter, "explode", cJSON_CreateFalse());
    }
    nt_json schema = nt_put_object(parameter, "schema");
    nt_put_parameter_schema(schema, option, oblong, limits);
    nt_put_option_default(schema, option);
    if (option->alias != NULL) {
        nt_put_string(parameter, "x-alias", option->alias);
    }
    nt_put_string(parameter, "x-group", nt_group_name(table->groups[option - table->options]));
    nt_put(parameter, "x-common", cJSON_CreateBool(nt_parameter_is_common(option)));
    put_no_effect_rules(nt_put_array(parameter, "x-no-effect-when"), option);
    if (option == nt_parameter_named("depth")) {
        put_depths(nt_put_object(parameter, "x-by-layer"));
    }
}
