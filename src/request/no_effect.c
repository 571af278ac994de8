#include "no_effect.h"
#include "base/number.h"
#include "parameters.h"

#include <string.h>

// clang-format off
#define IS(parameter, values) {parameter, values, false}
#define IS_NOT(parameter, values) {parameter, values, true}
// clang-format on
#define IS_UNSET(parameter) IS(parameter, "")
#define LAYER_IGNORES_IT IS("layer", NULL)

const nt_no_effect_rule nt_no_effect_rules[] = {
    {"lacunarity", .when = {IS("octaves", "1")}},
    {"lacunarity", .when = {IS("gain", "0")}},
    {"gain", .when = {IS("octaves", "1")}},
    {"gradients", .when = {IS_NOT("type", "perlin simplex")}},
    {"gradients", .when = {IS("value_mix", "1")}},
    {"value_mix", .when = {IS_NOT("type", "perlin simplex")}},
    {"cell", .when = {IS_NOT("type", "cellular")}},
    {"smoothing", .when = {IS("type", "cellular"), IS("cell", "id")}},
    {"repeat", .when = {IS("surface", "sphere")}},
    {"width",
     {LAYER_IGNORES_IT, IS_UNSET("center"), IS_NOT("format", "tiff")},
     "`bump`, `wavelength` or `resolution`"},
    {"channels", .when = {LAYER_IGNORES_IT}},
    {"range", .when = {LAYER_IGNORES_IT}},
    {"range", .when = {IS("depth", "32")}},
    {"elevation", {LAYER_IGNORES_IT}, "`bump`"},
    {"elevation", .when = {IS("layer", "hillshade"), IS_UNSET("world"),
                           IS("width", NT_STRING(NT_EQUATOR_METRES))}},
    {"precision", .when = {LAYER_IGNORES_IT, IS_NOT("format", "glb")}},
    {"bump", .when = {LAYER_IGNORES_IT}},
    {"bump", .when = {IS("layer", "gradient"), IS("depth", "32")}},
    {"convention", .when = {LAYER_IGNORES_IT}},
    {"exaggeration", .when = {LAYER_IGNORES_IT}},
    {"exaggeration", .when = {IS("format", "glb")}},
    {0},
};

bool nt_clause_admits(const nt_no_effect_rule *rule, const nt_clause *clause, const char *value)
{
    if (clause->values == NULL) {
        const nt_layer *layer = nt_layers;
        while (strcmp(layer->name, value) != 0) {
            layer++;
        }
        return !nt_list_holds(layer->uses, nt_text_of(rule->parameter));
    }
    if (clause->values[0] == '\0') {
        return value[0] == '\0';
    }
    return nt_list_holds(clause->values, nt_text_of(value)) != clause->negated;
}

static const char *clause_value(const nt_clause *clause, const nt_spec *spec,
                                char value[NT_NUMBER_SIZE])
{
    nt_option_format(nt_parameter_named(clause->parameter), spec, value, NT_NUMBER_SIZE);
    return value;
}

static bool rule_holds(const nt_no_effect_rule *rule, const nt_spec *spec)
{
    for (size_t i = 0; i < NT_COUNT(rule->when) && rule->when[i].parameter != NULL; i++) {
        char value[NT_NUMBER_SIZE];
        if (!nt_clause_admits(rule, &rule->when[i], clause_value(&rule->when[i], spec, value))) {
            return false;
        }
    }
    return true;
}

const nt_no_effect_rule *nt_why_no_effect(const nt_option *option, const nt_spec *spec)
{
    for (const nt_no_effect_rule *rule = nt_no_effect_rules; rule->parameter != NULL; rule++) {
        if (strcmp(rule->parameter, option->name) == 0 && rule_holds(rule, spec)) {
            return rule;
        }
    }
    return NULL;
}

static void explain(const nt_no_effect_rule *rule, const nt_spec *spec, nt_writer *writer)
{
    nt_write(writer, rule->parameter);
    nt_write(writer, " has no effect on the pixels");
    for (size_t i = 0; i < NT_COUNT(rule->when) && rule->when[i].parameter != NULL; i++) {
        char value[NT_NUMBER_SIZE];
        const nt_clause *clause = &rule->when[i];
        const bool is_absent = i > 0 && !nt_spec_was_given(spec, clause->parameter);
        if (is_absent && clause->negated) {
            continue;
        }
        nt_write(writer, i == 0 ? " with " : is_absent ? " and no " : " and ");
        nt_write(writer, clause->parameter);
        if (!is_absent) {
            nt_write(writer, "=");
            nt_write(writer, clause_value(clause, spec, value));
        }
    }
}

void nt_spec_warn(const nt_spec *spec, void (*warn)(void *context, const char *warning),
                  void *context)
{
    const nt_parameter_table *table = nt_parameters();
    for (const nt_option *option = table->options; option < table->options + table->spec_count;
         option++) {
        const nt_no_effect_rule *rule = nt_why_no_effect(option, spec);
        if (rule != NULL && (spec->given & ~spec->effective & nt_parameter_bit(option))) {
            char warning[256];
            nt_writer writer = nt_writer_on(warning, sizeof warning);
            explain(rule, spec, &writer);
            warn(context, warning);
        }
    }
}
