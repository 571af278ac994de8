#include "commands.h"
#include "pyramid.h"

#include <stdio.h>

_Static_assert((int)NT_MAX_SHARDS <= (int)NT_MAX_OPERANDS, "each part is an operand");

static const nt_option flags[] = {
    {"output", "o", NT_BATCH_TEXT(output),
     .help = "FILE.pmtiles or FILE.mbtiles; also -o. It is as one export would have made it."},
    {"base_url", NT_BATCH_TEXT(base_url), .help = "As for `noisetile export`."},
    {"quiet", "q", NT_BATCH_SWITCH(quiet), .help = "Print only warnings and errors."},
};

/* The first part tells the parameters and flags that the job was run with. */
static bool find_arguments(nt_batch *batch, nt_error *error)
{
    if (batch->operands.count == 0) {
        return nt_refuse(error, NULL, "name the parts that `noisetile export --shard` wrote");
    }
    const char *path = batch->operands.words[0];
    nt_batch_flags *given = &batch->flags;
    nt_part_label label;
    if (!nt_export_read_label(path, &label, error)) {
        return false;
    }
    if (sscanf(label.flags, "--shard %31s --zoom %31s --bbox %127s", given->shard, given->zoom,
               given->bbox) != 3) {
        return nt_refuse(error, NULL, "%s does not say which shard it is", path);
    }
    char url[NT_QUERY_SIZE + 8];
    snprintf(url, sizeof url, "/tile?%s", label.query);
    return nt_arguments_add(&batch->arguments, url, "", error);
}

static bool run(nt_batch *batch, nt_error *error)
{
    char url[NT_TILES_URL_SIZE];
    nt_export request;
    if (!nt_pyramid_read(batch, &request, url, error)) {
        return false;
    }
    const nt_part_list parts = {batch->operands.words, batch->operands.count, request.shard};
    request.shard = (nt_shard){0};
    return nt_pyramid_write(batch, &request, &parts, error);
}

static const nt_batch_command command = {
    .flags = flags,
    .flag_count = NT_COUNT(flags),
    .foreign_names = "",
    .find_arguments = find_arguments,
    .run = run,
};

int nt_merge_command(int argc, char **argv)
{
    return nt_batch_main(&command, argc, argv);
}

void nt_merge_help(void)
{
    puts("Usage: noisetile merge PART... -o FILE\n\n"
         "Joins the parts that `noisetile export --shard` wrote, in any order. It\n"
         "refuses parts that are missing, unfinished or of another job. A world of\n"
         "your own needs --worlds.\n");
    nt_batch_print_flags(&command);
}
