/* A tile's identity: its position, and what else differs from the defaults and has an effect. */
#include "no_effect.h"
#include "spec_steps.h"

#include <assert.h>
#include <string.h>

static void write_name(nt_writer *writer, const char *name)
{
    nt_write(writer, writer->length > 0 ? "&" : "");
    nt_write(writer, name);
    nt_write(writer, "=");
}

/* Only text can need escaping, since a node's name may hold anything. */
static void write_value(nt_writer *writer, const nt_option *option, const nt_spec *spec)
{
    if (option->kind == NT_OPTION_TEXT) {
        nt_write_escaped(writer, nt_text_of((const char *)spec + option->offset),
                         option->offset == offsetof(nt_spec, knobs) ? "-_.,:" : "-_.,");
    } else {
        nt_option_write(option, spec, writer);
    }
}

const char *nt_spec_revision(const nt_spec *spec)
{
    return spec->layer == NT_LAYER_VECTOR              ? spec->world->named_revision
           : nt_spec_layer(spec)->cover != NT_NO_COVER ? spec->world->revision
                                                       : spec->world->bare_revision;
}

/* All values together fit NT_QUERY_SIZE. */
static size_t write_query(const nt_spec *spec, size_t first, char query[NT_QUERY_SIZE])
{
    const nt_parameter_table *table = nt_parameters();
    nt_spec defaults;
    nt_spec_set_defaults(&defaults, spec->world);
    defaults.depth = nt_spec_layer(spec)->depths[0];

    nt_writer writer = nt_writer_on(query, NT_QUERY_SIZE);
    for (size_t i = first; i < table->spec_count; i++) {
        const nt_option *option = &table->options[i];
        bool differs =
            memcmp((const char *)spec + option->offset, (const char *)&defaults + option->offset,
                   nt_option_size(option)) != 0;
        if (i < NT_POSITION_PARAMETERS || (differs && nt_why_no_effect(option, spec) == NULL)) {
            write_name(&writer, option->name);
            write_value(&writer, option, spec);
        }
    }
    if (spec->world != NULL) {
        write_name(&writer, NT_REVISION_NAME);
        nt_write(&writer, nt_spec_revision(spec));
    }
    assert(writer.length < NT_QUERY_SIZE);
    return writer.length;
}

size_t nt_spec_query(const nt_spec *spec, char query[NT_QUERY_SIZE])
{
    return write_query(spec, nt_first_row_of(spec), query);
}

size_t nt_spec_pyramid_query(const nt_spec *spec, char query[NT_QUERY_SIZE])
{
    return write_query(spec, NT_POSITION_PARAMETERS, query);
}
