#include "batch.h"

#include "commands.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const shared_settings[] = {"worlds", "threads", "isa", "config"};

/* ---- The command line ---- */

static bool is_parameter(nt_text name)
{
    const nt_option *parameter;
    for (size_t i = 0; (parameter = nt_parameter_at(i)); i++) {
        if (nt_text_is(name, parameter->name)) {
            return true;
        }
    }
    return false;
}

/* Seeds and sizes are flags in most programs, so they will be typed as flags. */
static void explain_unknown_flag(const void *context, nt_text name, nt_error *error)
{
    const nt_batch_command *command = context;
    const char *typed = NT_QUOTE(name);
    if (nt_list_holds(command->foreign_names, name)) {
        nt_refuse(error, typed, "%s", command->advice);
    } else if (is_parameter(name)) {
        nt_refuse(error, typed, "%s is a parameter, not a flag: write %s=VALUE", typed, typed);
    }
}

/* The converse: flags get typed as name=value. */
static bool check_word(const nt_command_line *line, const nt_argument *word, nt_error *error)
{
    const nt_batch_command *command = line->context;
    nt_text name = nt_text_trim(word->name);
    const char *typed = NT_QUOTE(name);
    if (nt_list_holds(command->foreign_names, name) && nt_text_trim(word->value).size > 0) {
        return nt_refuse(error, typed, "%s: %s", typed, command->advice);
    }
    return !nt_flag_find(line->flags, line->flag_count, name, NULL, NULL) ||
           nt_refuse(error, typed, "%s is a flag, not a parameter: write --%s %s", typed, typed,
                     NT_QUOTE(word->value));
}

static bool read_operands(const nt_command_line *line, nt_batch *batch, nt_error *error)
{
    nt_arguments *arguments = &batch->arguments;
    const char *pass_through = batch->flags.settings.http.pass_through;
    bool ok = true;
    for (size_t i = 0; ok && i < line->operands->count; i++) {
        ok = nt_arguments_add(arguments, line->operands->words[i], pass_through, error);
    }
    for (size_t i = 0; ok && i < arguments->word_count; i++) {
        ok = check_word(line, &arguments->words[i], error);
    }
    return ok;
}

static bool read_command_line(nt_batch *batch, int argc, char **argv, nt_error *error)
{
    const nt_batch_command *command = batch->command;
    nt_option flags[command->flag_count + NT_COUNT(shared_settings)];
    memcpy(flags, command->flags, command->flag_count * sizeof *flags);
    for (size_t i = 0; i < NT_COUNT(shared_settings); i++) {
        flags[command->flag_count + i] = *nt_option_find(
            nt_setting_table, nt_setting_count, nt_text_of(shared_settings[i]), NULL, NULL);
    }
    nt_command_line line = {.argc = argc,
                            .argv = argv,
                            .flags = flags,
                            .flag_count = NT_COUNT(flags),
                            .noun = "flag",
                            .record = &batch->flags,
                            .operands = &batch->operands,
                            .explain_unknown =
                                command->find_arguments ? NULL : explain_unknown_flag,
                            .context = command};
    return nt_settings_load_with(&batch->flags.settings, &line, environ, error) &&
           (command->find_arguments ? command->find_arguments(batch, error)
                                    : read_operands(&line, batch, error));
}

void nt_batch_print_flags(const nt_batch_command *command)
{
    for (size_t i = 0; i < command->flag_count; i++) {
        nt_option_print_help("--", &command->flags[i]);
    }
    puts("\n--worlds, --threads, --isa and --config are as for `noisetile serve`, and so are\n"
         "their environment variables.");
}

/* ---- Messages ---- */

void nt_batch_say(const nt_batch *batch, const char *format, ...)
{
    char line[PATH_MAX + 256];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    if (!batch->flags.quiet) {
        fprintf(stderr, "%s\n",
                nt_text_printable(nt_text_of(line), (char[sizeof line]){0}, sizeof line));
    }
}

void nt_batch_warn(void *context, const char *warning)
{
    nt_progress_bar_erase(context);
    nt_log("warning: %s", warning);
}

bool nt_batch_mention_worlds(const nt_batch *batch, nt_error *error)
{
    const nt_text world = nt_arguments_find(&batch->arguments, "world");
    if (world.size > 0 && nt_catalog_find(batch->catalog, NT_QUOTE(world)) == NULL) {
        const size_t length = strlen(error->detail);
        snprintf(error->detail + length, sizeof error->detail - length,
                 " (a world of your own needs --worlds, with the folder of its file)");
    }
    return false;
}

bool nt_batch_spec(nt_batch *batch, nt_spec *spec, nt_error *error)
{
    nt_limits limits = nt_no_limits(batch->catalog);
    if (!nt_arguments_parse(&batch->arguments, batch->command->foreign_names, &limits, spec,
                            error)) {
        return nt_batch_mention_worlds(batch, error);
    }
    if (!batch->command->takes_windows && !nt_spec_require_tiles(spec, error)) {
        return false;
    }
    if (batch->command->reports_metres) {
        nt_spec_note_effect(spec, "width");
        nt_spec_note_effect(spec, "elevation");
    }
    nt_spec_warn(spec, nt_batch_warn, &batch->bar);
    if (batch->arguments.url.has_view) {
        nt_log("warning: the URL gives the terrain, but the view after its # has no effect");
    }
    return true;
}

/* ---- Running ---- */

static atomic_bool interrupted;
static atomic_int caught_signal;

static void interrupt(int number)
{
    caught_signal = number;
    interrupted = true;
}

/* The first signal lets the command tidy up; a second ends it at once. */
static void catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction once = {.sa_handler = interrupt, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    for (size_t i = 0; i < NT_COUNT(numbers); i++) {
        if (signal(numbers[i], SIG_IGN) != SIG_IGN) { /* as under nohup */
            sigaction(numbers[i], &once, NULL);
        }
    }
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
}

static bool set_up(nt_batch *batch, nt_error *error)
{
    const nt_settings *settings = &batch->flags.settings;
    batch->bar.visible = !batch->flags.quiet && isatty(STDERR_FILENO);
    batch->options = (nt_run_options){.cancelled = &interrupted,
                                      .report = nt_progress_bar_update,
                                      .warn = nt_batch_warn,
                                      .context = &batch->bar};
    if (!nt_fit_to_machine(&settings->service, &batch->options.threads, &batch->options.isa,
                           error)) {
        return false;
    }
    nt_text world = nt_arguments_find(&batch->arguments, "world");
    batch->catalog = nt_catalog_load_for(nt_worlds_folder(settings), world, error);
    return batch->catalog != NULL;
}

nt_renderer *nt_batch_renderer(const nt_batch *batch, nt_error *error)
{
    nt_renderer *renderer = nt_renderer_create(batch->options.isa);
    if (renderer == NULL) {
        nt_fail_memory(error);
        return NULL;
    }
    nt_renderer_solving(renderer)->cancelled = batch->options.cancelled;
    nt_renderer_solving(renderer)->hold_budget = NT_LEAST_HOLD_BUDGET;
    return renderer;
}

int nt_batch_main(const nt_batch_command *command, int argc, char **argv)
{
    nt_batch batch = {.command = command};
    nt_error error;
    catch_signals();
    bool ok = read_command_line(&batch, argc, argv, &error) && set_up(&batch, &error) &&
              command->run(&batch, &error);
    if (batch.catalog) {
        nt_catalog_release(batch.catalog);
    }
    if (ok) {
        return EXIT_SUCCESS;
    }
    nt_progress_bar_erase(&batch.bar);
    nt_log("%s", error.detail);
    if (error.fault == NT_FAULT_CANCELLED) {
        raise(caught_signal); /* so that a shell's loop stops too */
    }
    return error.fault == NT_FAULT_INPUT ? NT_EXIT_USAGE : EXIT_FAILURE;
}
