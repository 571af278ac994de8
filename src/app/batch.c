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

bool nt_batch_add_arguments(nt_batch *batch, const char *text, nt_error *error)
{
    for (size_t size; *(text += strspn(text, "&")); text += size) {
        size = strcspn(text, "&");
        const char *equals = memchr(text, '=', size);
        if (!equals) {
            return nt_refuse(error, NULL,
                             "\"%s\" is neither a flag nor name=value; name the output with -o",
                             NT_QUOTE(((nt_text){text, size})));
        }
        if (batch->argument_count == NT_MAX_OPERANDS) {
            return nt_refuse(error, NULL, "there are more than %d parameters", NT_MAX_OPERANDS);
        }
        size_t name_size = (size_t)(equals - text);
        batch->arguments[batch->argument_count++] =
            (nt_argument){.name = {text, name_size}, .value = {equals + 1, size - name_size - 1}};
    }
    return true;
}

/* Seeds and sizes are flags in most programs, so they will be typed as flags. */
static void explain_unknown_flag(void *record, nt_text name, nt_error *error)
{
    (void)record;
    const nt_option *parameter;
    for (size_t i = 0; (parameter = nt_parameter_at(i)); i++) {
        if (nt_text_is(name, parameter->name)) {
            nt_refuse(error, parameter->name, "%s is a parameter, not a flag: write %s=VALUE",
                      parameter->name, parameter->name);
        }
    }
}

static bool read_command_line(const nt_batch_command *command, nt_batch *batch, int argc,
                              char **argv, nt_error *error)
{
    nt_option flags[command->flag_count + NT_COUNT(shared_settings)];
    memcpy(flags, command->flags, command->flag_count * sizeof *flags);
    for (size_t i = 0; i < NT_COUNT(shared_settings); i++) {
        flags[command->flag_count + i] = *nt_option_find(
            nt_setting_table, nt_setting_count, nt_text_of(shared_settings[i]), NULL, NULL);
    }
    nt_operands operands;
    nt_command_line line = {argc,   argv,          flags,     NT_COUNT(flags),
                            "flag", &batch->flags, &operands, explain_unknown_flag};
    bool ok = nt_settings_load_with(&batch->flags.settings, &line, environ, error);
    for (size_t i = 0; ok && i < operands.count; i++) {
        ok = nt_batch_add_arguments(batch, operands.words[i], error);
    }
    return ok;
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

/* A warning starts with its parameter's name. */
static void warn(void *context, const char *warning)
{
    const char *spared = *(const char **)context;
    if (!spared || !nt_text_is((nt_text){warning, strcspn(warning, " ")}, spared)) {
        nt_log("warning: %s", warning);
    }
}

bool nt_batch_spec(const nt_batch *batch, const char *reports, nt_spec *spec, nt_error *error)
{
    nt_limits limits = nt_no_limits(batch->catalog);
    if (!nt_spec_parse(spec, batch->arguments, batch->argument_count, &limits, error)) {
        return false;
    }
    nt_spec_warn(spec, warn, &reports);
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
    batch->catalog = nt_load_worlds(settings, error);
    return batch->catalog != NULL;
}

int nt_batch_main(const nt_batch_command *command, int argc, char **argv)
{
    nt_batch batch = {0};
    nt_error error;
    catch_signals();
    bool ok = read_command_line(command, &batch, argc, argv, &error) && set_up(&batch, &error) &&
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
