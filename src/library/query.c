/* From a terrain's query and a call's to a spec. */
#include "call.h"
#include "request/spec_places.h"
#include "request/spec_steps.h"
#include "terrain.h"

#include <string.h>

bool nt_split_query(nt_target *target, const char *query, nt_error *error)
{
    char text[NT_MAX_TARGET_SIZE + 2]; /* what is cut to fit is still too long */
    nt_writer writer = nt_writer_on(text, sizeof text);
    query = query != NULL ? query : "";
    nt_write(&writer, *query == '?' ? "" : "?");
    nt_write(&writer, query);
    return nt_target_parse(target, text) ||
           nt_refuse(error, NULL, "a query may have at most %d bytes and %d parameters",
                     NT_MAX_TARGET_SIZE - 1, NT_MAX_ARGUMENTS);
}

/* 0 if it names no parameter. */
static uint64_t bit_of(const nt_argument *argument)
{
    const nt_parameter_table *table = nt_parameters();
    const nt_option *option =
        nt_option_find(table->options, table->spec_count, argument->name, NULL, NULL);
    return option != NULL ? nt_parameter_bit(option) : 0;
}

/* A call's arguments, and those of the terrain's that it does not name. */
typedef struct {
    nt_target call;
    nt_argument arguments[2 * NT_MAX_ARGUMENTS];
    size_t count;
} merged_query;

static bool merge(const noisetile_terrain *terrain, const char *query, merged_query *merged,
                  nt_error *error)
{
    nt_target *call = &merged->call;
    if (!nt_require(terrain, "the terrain", error) || !nt_split_query(call, query, error)) {
        return false;
    }
    uint64_t named = 0;
    merged->count = 0;
    for (size_t i = 0; i < call->count; i++) {
        named |= bit_of(&call->arguments[i]);
        merged->arguments[merged->count++] = call->arguments[i];
    }
    for (size_t i = 0; i < terrain->query.count; i++) {
        if (!(bit_of(&terrain->query.arguments[i]) & named)) {
            merged->arguments[merged->count++] = terrain->query.arguments[i];
        }
    }
    const nt_text world = nt_argument_value(call->arguments, call->count, "world");
    return world.size == 0 || (terrain->world != NULL && nt_text_is(world, terrain->world->name)) ||
           nt_refuse(error, "world", "a terrain keeps the world that it was opened with");
}

bool nt_terrain_spec(const noisetile_terrain *terrain, const char *query, nt_purpose purpose,
                     nt_spec *spec, nt_error *error)
{
    merged_query all;
    if (!merge(terrain, query, &all, error)) {
        return false;
    }
    const nt_limits limits = nt_no_limits(NULL);
    nt_spec_set_defaults(spec, terrain->world);
    const bool was_read = purpose == NT_FOR_PLACES
                              ? nt_spec_read_for_places(spec, NT_GROUP_POINTS, NULL, all.arguments,
                                                        all.count, &limits, error)
                              : nt_spec_read(spec, NULL, all.arguments, all.count, &limits, error);
    if (!was_read) {
        return false;
    }
    if (purpose != NT_FOR_FILE && nt_spec_layer(spec)->yields == NT_PIXELS) {
        spec->format = NT_FORMAT_RAW;
    }
    return purpose == NT_FOR_PLACES ? nt_spec_resolve_for_places(spec, error)
                                    : nt_spec_resolve(spec, &limits, error);
}

bool nt_terrain_document(const noisetile_terrain *terrain, const char *query,
                         const nt_document *document, nt_document_request *request, nt_error *error)
{
    merged_query all;
    if (!merge(terrain, query, &all, error)) {
        return false;
    }
    *request = (nt_document_request){.document = document, .limits = nt_no_limits(NULL)};
    nt_spec_set_defaults(&request->spec, terrain->world);
    return document->prepare(request, all.arguments, all.count, error);
}
