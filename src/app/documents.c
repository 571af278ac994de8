/* The commands that write one of the server's documents. */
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

static bool write_document(nt_batch *batch, const nt_document *document, nt_error *error)
{
    nt_argument arguments[NT_MAX_WORDS];
    const size_t count = nt_arguments_list(&batch->arguments, "", arguments);
    const nt_limits limits = nt_no_limits(batch->catalog);
    nt_document_request request;
    if (!nt_document_parse(&request, document, arguments, count, &limits, "", error)) {
        return nt_batch_mention_worlds(batch, error);
    }
    nt_renderer *renderer = nt_batch_renderer(batch, error);
    if (renderer == NULL) {
        return false;
    }
    nt_bytes text = {0};
    const bool ok = nt_describe(&request, renderer, &text, error) &&
                    write_text(batch->flags.output, text, error);
    free(text.data);
    nt_renderer_destroy(renderer);
    return ok;
}

static int run_command(bool (*run)(nt_batch *batch, nt_error *error), int argc, char **argv)
{
    const nt_batch_command command = {flags, NT_COUNT(flags), .foreign_names = "", .run = run};
    return nt_batch_main(&command, argc, argv);
}

/* Its own parameters are those of a group. It also takes those of another, and a list of `others`.
 */
static void print_help(const char *usage, nt_group own, nt_group shared, const char *others)
{
    const nt_parameter_table *table = nt_parameters();
    puts(usage);
    nt_batch_print_flags(&(nt_batch_command){flags, .flag_count = NT_COUNT(flags)});
    printf("\nThe parameters are those of the server's /%s:\n\n", nt_group_name(own));
    for (size_t i = 0; i < table->count; i++) {
        if (table->groups[i] == own || table->groups[i] == shared ||
            nt_list_holds(others, nt_text_of(table->options[i].name))) {
            nt_option_print_help("", &table->options[i]);
        }
    }
}

/* ---- gazetteer ---- */

static bool write_gazetteer(nt_batch *batch, nt_error *error)
{
    return write_document(batch, &nt_gazetteer_document, error);
}

int nt_gazetteer_command(int argc, char **argv)
{
    return run_command(write_gazetteer, argc, argv);
}

void nt_gazetteer_help(void)
{
    print_help("Usage: noisetile gazetteer [URL] world=NAME [NAME=VALUE...] [-o FILE]\n\n"
               "Writes a world's named places as GeoJSON, the greatest first.\n",
               NT_GROUP_GAZETTEER, NT_GROUP_FIELD, "bbox center extent");
}

/* ---- shader ---- */

static bool write_shader(nt_batch *batch, nt_error *error)
{
    const char *ending = strrchr(batch->flags.output, '.');
    const bool is_for_godot = ending != NULL && strcmp(ending, ".gdshader") == 0;
    return (!is_for_godot || nt_arguments_add(&batch->arguments, "language=godot", "", error)) &&
           write_document(batch, &nt_shader_document, error);
}

int nt_shader_command(int argc, char **argv)
{
    return run_command(write_shader, argc, argv);
}

void nt_shader_help(void)
{
    print_help("Usage: noisetile shader [URL] [NAME=VALUE...] [-o FILE]\n\n"
               "Writes plain noise as the source of a shader, in GLSL or for Godot. The ending\n"
               ".gdshader means language=godot.\n",
               NT_GROUP_SHADER, NT_GROUP_NOISE, "seed loop");
}
