/* What the commands that write files share: their command line, and their reports to the
 * terminal. */
#ifndef NOISETILE_APP_BATCH_H
#define NOISETILE_APP_BATCH_H

#include "arguments.h"
#include "export/export.h"
#include "progress.h"
#include "settings.h"

/* Flags' values. `render` has only some of them. */
typedef struct {
    nt_settings settings; /* first, so that the offsets in their table hold here too */
    char output[PATH_MAX];
    bool quiet;
    char zoom[32];
    char bbox[128];
    char shard[32];
    char base_url[NT_BASE_URL_SIZE];
    bool dry_run;
} nt_batch_flags;

#define NT_BATCH_SWITCH(member) .kind = NT_OPTION_SWITCH, .offset = offsetof(nt_batch_flags, member)
#define NT_BATCH_TEXT(member)                                                 \
    .kind = NT_OPTION_TEXT, .max = sizeof(((nt_batch_flags *)0)->member) - 1, \
    .offset = offsetof(nt_batch_flags, member)

typedef struct nt_batch_command nt_batch_command;

typedef struct {
    const nt_batch_command *command;
    nt_batch_flags flags;
    nt_operands operands;
    nt_arguments arguments;
    nt_catalog *catalog;
    nt_run_options options;
    nt_progress_bar bar;
} nt_batch;

struct nt_batch_command {
    const nt_option *flags;
    size_t flag_count;
    /* A list of names that belong to the other command, and what to write in their place. They are
     * refused as flags or as words, and ignored in a URL. */
    const char *foreign_names, *advice;
    bool takes_windows;
    bool reports_metres; /* so width and elevation matter, even if the pixels don't show them */
    /* Fills the arguments, for a command whose operands are not parameters; or NULL. */
    bool (*find_arguments)(nt_batch *batch, nt_error *error);
    bool (*run)(nt_batch *batch, nt_error *error);
};

/* Reads the command line, runs the command, and returns the exit status. */
int nt_batch_main(const nt_batch_command *command, int argc, char **argv);

/* Lists the command's flags on standard output, and the settings that it shares with `serve`. */
void nt_batch_print_flags(const nt_batch_command *command);

/* Parses the arguments, and warns of those that have no effect. */
bool nt_batch_spec(nt_batch *batch, nt_spec *spec, nt_error *error);

/* Adds to a refusal that a world of the user's own needs its folder, if it may. Returns false. */
bool nt_batch_mention_worlds(const nt_batch *batch, nt_error *error);

/* For work on the command's own thread, which an interrupt stops. NULL on failure. */
nt_renderer *nt_batch_renderer(const nt_batch *batch, nt_error *error);

/* Writes a warning to standard error. The context is the batch's progress bar. */
void nt_batch_warn(void *context, const char *warning);

/* Writes a line to standard error, unless --quiet was given. */
void nt_batch_say(const nt_batch *batch, const char *format, ...) NT_PRINTF(2);

#endif
