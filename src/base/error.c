#include "error.h"
#include "c_locale.h"
#include "log_writer.h"
#include "text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Sets the detail to the formatted text, and then `cause`, if there is one, after a colon. */
__attribute__((format(printf, 3, 0))) static void set_detail(nt_error *error, const char *cause,
                                                             const char *format, va_list values)
{
    NT_USE_C_LOCALE();
    char text[2 * sizeof error->detail];
    vsnprintf(text, sizeof text, format, values);
    if (cause != NULL) {
        /* However long a path is, the cause stays in view. */
        size_t length = strnlen(text, sizeof error->detail / 2);
        snprintf(text + length, sizeof text - length, ": %s", cause);
    }
    nt_text_printable(nt_text_of(text), error->detail, sizeof error->detail);
}

/* A new failure is nowhere yet. */
static bool set_fault(nt_error *error, nt_fault fault, const char *parameter)
{
    error->fault = fault;
    nt_text_printable(nt_text_of(parameter ? parameter : ""), error->parameter,
                      sizeof error->parameter);
    error->path[0] = '\0';
    error->line = 0;
    return false;
}

bool nt_refuse(nt_error *error, const char *parameter, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    set_detail(error, NULL, format, values);
    va_end(values);
    return set_fault(error, NT_FAULT_INPUT, parameter);
}

bool nt_fail(nt_error *error, nt_fault fault, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    set_detail(error, NULL, format, values);
    va_end(values);
    return set_fault(error, fault, NULL);
}

bool nt_fail_memory(nt_error *error)
{
    return nt_fail(error, NT_FAULT_MEMORY, "out of memory");
}

bool nt_fail_errno(nt_error *error, const char *format, ...)
{
    int number = errno;
    char buffer[128];
    va_list values;
    va_start(values, format);
    set_detail(error, strerror_r(number, buffer, sizeof buffer), format, values);
    va_end(values);
    return set_fault(error, number == ENOMEM ? NT_FAULT_MEMORY : NT_FAULT_SYSTEM, NULL);
}

bool nt_fail_within(nt_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    set_detail(error, error->detail, format, values);
    va_end(values);
    return false;
}

bool nt_fail_at_key(nt_error *error, const char *key)
{
    char inner[sizeof error->path];
    memcpy(inner, error->path, sizeof inner);
    nt_writer writer = nt_writer_on(error->path, sizeof error->path);
    nt_write(&writer, key);
    nt_write(&writer, "\n");
    nt_write(&writer, inner);
    return false;
}

bool nt_fail_at_index(nt_error *error, size_t index)
{
    char key[24];
    snprintf(key, sizeof key, "%zu", index);
    return nt_fail_at_key(error, key);
}

bool nt_fail_in_file(nt_error *error, const char *file)
{
    if (error->line > 0) {
        nt_fail_within(error, "line %zu", error->line);
    }
    return nt_fail_within(error, "%s", file);
}

void nt_log_in_file(const char *file, const nt_error *error)
{
    nt_log("%s:%zu: %s", file, nt_error_line(error), error->detail);
}

void nt_log(const char *format, ...)
{
    char text[NT_LOG_LINE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);

    char line[sizeof text];
    size_t length = strlen(nt_text_printable(nt_text_of(text), line, sizeof line));
    line[length] = '\n';
    nt_log_write(line, length + 1);
}
