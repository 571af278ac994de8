#include "base/file.h"
#include "batch.h"
#include "commands.h"
#include "request/parameters.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const nt_option flags[] = {
    {"output", "o", NT_BATCH_TEXT(output),
     .help = "The file to write; also -o. Without it, or with -, standard output."},
};

static bool write_text(const char *path, nt_bytes text, nt_error *error)
{
    if (*path != '\0' && strcmp(path, "-") != 0) {
        return nt_replace_file(path, (nt_text){(const char *)text.data, text.size}, error) ||
               nt_fail_within(error, "%s", path);
    }
    return (fwrite(text.data, 1, text.size, stdout) == text.size && fflush(stdout) == 0) ||
           nt_fail(error, NT_FAULT_SYSTEM, "cannot write to standard output: %s", strerror(errno));
}

static bool run(nt_batch *batch, nt_error *error)
{
    nt_argument arguments[NT_MAX_WORDS];
    const size_t count = nt_arguments_list(&batch->arguments, "", arguments);
    const nt_limits limits = nt_no_limits(batch->catalog);
    nt_document_request request;
    if (!nt_document_parse(&request, &nt_gazetteer_document, arguments, count, &limits, "",
                           error)) {
        return nt_batch_mention_worlds(batch, error);
    }
    nt_renderer *renderer = nt_renderer_create(batch->options.isa);
    if (renderer == NULL) {
        return nt_fail_memory(error);
    }
    nt_renderer_solving(renderer)->cancelled = batch->options.cancelled;
    nt_renderer_solving(renderer)->hold_budget = NT_LEAST_HOLD_BUDGET;
    nt_bytes text = {0};
    const bool ok = nt_describe(&request, renderer, &text, error) &&
                    write_text(batch->flags.output, text, error);
    free(text.data);
    nt_renderer_destroy(renderer);
    return ok;
}

static const nt_batch_command command = {
    .flags = flags, .flag_count = NT_COUNT(flags), .foreign_names = "", .run = run};

int nt_gazetteer_command(int argc, char **argv)
{
    return nt_batch_main(&command, argc, argv);
}

void nt_gazetteer_help(void)
{
    puts("Usage: noisetile gazetteer [URL] world=NAME [NAME=VALUE...] [-o FILE]\n\n"
         "Writes a world's named places as GeoJSON, the greatest first.\n");
    nt_batch_print_flags(&command);
    puts("\nThe parameters are those of the server's /gazetteer:\n");
    const nt_parameter_table *table = nt_parameters();
    for (size_t i = 0; i < table->count; i++) {
        if (table->groups[i] == NT_GROUP_GAZETTEER ||
            nt_list_holds("world knobs seed bbox", nt_text_of(table->options[i].name))) {
            nt_option_print_help("", &table->options[i]);
        }
    }
}
