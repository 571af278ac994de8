/* From arguments to a spec's values, one by one. */
#include "base/number.h"
#include "base/unknown_name.h"
#include "spec_steps.h"

#include <math.h>
#include <string.h>

nt_limits nt_no_limits(const nt_catalog *catalog)
{
    return (nt_limits){NT_MAX_SIZE, INFINITY, "", .catalog = catalog};
}

nt_text nt_argument_value(const nt_argument *arguments, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        const nt_argument *argument = &arguments[i];
        if (nt_text_is(nt_text_trim(argument->name), name) && nt_text_trim(argument->value).size) {
            return nt_text_trim(argument->value);
        }
    }
    return (nt_text){0};
}

static void refuse_world(const nt_catalog *catalog, nt_text name, nt_error *error)
{
    nt_unknown_name unknown = {.suggestion.typed = name};
    for (size_t i = 0; i < nt_catalog_count(catalog); i++) {
        nt_add_known_name(&unknown, nt_catalog_at(catalog, i)->name);
    }
    nt_refuse_unknown(&unknown, "world", "world", error);
}

static const nt_world *find_world(const nt_catalog *catalog, nt_text name, nt_error *error)
{
    for (size_t i = 0; i < nt_catalog_count(catalog); i++) {
        if (nt_text_is(name, nt_catalog_at(catalog, i)->name)) {
            return nt_catalog_at(catalog, i);
        }
    }
    for (size_t i = 0; i < nt_catalog_problem_count(catalog); i++) {
        const nt_world_problem *problem = nt_catalog_problem_at(catalog, i);
        if (nt_text_is(name, problem->world)) {
            nt_refuse(error, "world", "%s:%zu: %s", problem->file, nt_error_line(&problem->error),
                      problem->error.detail);
            return NULL;
        }
    }
    refuse_world(catalog, name, error);
    return NULL;
}

bool nt_spec_begin(nt_spec *spec, const nt_argument *arguments, size_t count,
                   const nt_limits *limits, nt_error *error)
{
    nt_text name = nt_argument_value(arguments, count, "world");
    const nt_world *world = name.size > 0 ? find_world(limits->catalog, name, error) : NULL;
    if (world != NULL) {
        world =
            nt_catalog_vary(limits->catalog, world, nt_argument_value(arguments, count, "knobs"),
                            limits->varied, error);
    }
    nt_spec_set_defaults(spec, world);
    return name.size == 0 || world != NULL;
}

bool nt_passes_through(nt_text name, const nt_limits *limits)
{
    name = nt_text_trim(name);
    return (name.size > 0 && name.data[0] == '_') ||
           (limits->pass_through != NULL && nt_list_holds(limits->pass_through, name));
}

/* Reads an option that already has a value, which must not change. */
static bool read_again(const nt_option *option, nt_text value, void *record, nt_error *error)
{
    char before[2 * NT_NUMBER_SIZE];
    char after[sizeof before];
    nt_option_format(option, record, before, sizeof before);
    if (!nt_option_parse(option, value, record, error)) {
        return false;
    }
    nt_option_format(option, record, after, sizeof after);
    return nt_text_is(nt_text_of(before), after) ||
           nt_refuse(error, option->name, "%s is given twice, as %s and as %s; give one value",
                     option->name, before, after);
}

static bool read_value(nt_spec *spec, nt_point_options *place, const nt_option *option,
                       nt_text value, const nt_limits *limits, nt_error *error)
{
    if (nt_text_trim(value).size == 0) {
        return true;
    }
    uint64_t bit = nt_parameter_bit(option);
    bool is_repeat = spec->given & bit;
    spec->given |= bit;
    void *record = bit >> nt_parameters()->spec_count != 0 ? (void *)place : spec;
    nt_option bounded = *option;
    if (record == spec && option->offset == offsetof(nt_spec, window.size)) {
        bounded.max = (double)limits->max_size;
    }
    return is_repeat ? read_again(&bounded, value, record, error)
                     : nt_option_parse(&bounded, value, record, error);
}

/* The spec's world has its knobs set already. Only the library could try to change them now. */
static bool settle_knobs(nt_spec *spec, nt_error *error)
{
    if (spec->world == NULL) {
        return spec->knobs[0] == '\0' ||
               nt_refuse(error, "knobs", "knobs sets those of a world, so it needs a world");
    }
    if (spec->knobs[0] == '\0') {
        return true;
    }
    nt_knobs knobs = spec->world->knobs;
    if (!nt_knobs_turn(&knobs, nt_text_of(spec->knobs), error)) {
        return false;
    }
    memcpy(spec->knobs, knobs.settings, sizeof spec->knobs);
    return strcmp(knobs.settings, spec->world->knobs.settings) == 0 ||
           nt_refuse(error, "knobs", "a terrain keeps the knobs that it was opened with");
}

static bool is_current(const nt_spec *spec, nt_text revision)
{
    return nt_text_is(revision, spec->world->revision) ||
           nt_text_is(revision, nt_spec_revision(spec));
}

bool nt_spec_read(nt_spec *spec, nt_point_options *place, const nt_argument *arguments,
                  size_t count, const nt_limits *limits, nt_error *error)
{
    const nt_parameter_table *table = nt_parameters();
    size_t known = place != NULL ? table->count : table->spec_count;
    for (size_t i = 0; i < count; i++) {
        const nt_argument *argument = &arguments[i];
        const nt_option *option = nt_option_find(table->options, known, argument->name, NULL, NULL);
        bool is_nothing = argument->name.size == 0 && argument->value.size == 0; /* as in "&&" */
        if (option == NULL && !is_nothing && !nt_passes_through(argument->name, limits)) {
            nt_option_find(table->options, known, argument->name, "parameter", error);
            return false;
        }
        if (option != NULL && !read_value(spec, place, option, argument->value, limits, error)) {
            return false;
        }
    }
    spec->may_change = spec->world != NULL && !spec->world->built_in &&
                       !is_current(spec, nt_argument_value(arguments, count, NT_REVISION_NAME));
    return settle_knobs(spec, error);
}

bool nt_spec_parse(nt_spec *spec, const nt_argument *arguments, size_t count,
                   const nt_limits *limits, nt_error *error)
{
    return nt_spec_begin(spec, arguments, count, limits, error) &&
           nt_spec_read(spec, NULL, arguments, count, limits, error) &&
           nt_spec_resolve(spec, limits, error);
}
