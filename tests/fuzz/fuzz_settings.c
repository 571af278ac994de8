/* A settings file; and the same text, a line at a time, as flags and as the environment. */
#include "fuzz.h"

#include "app/settings.h"

#include <stdlib.h>
#include <string.h>

static void try_file(nt_text text)
{
    nt_settings settings = {0};
    nt_error error;
    nt_option_set_defaults(nt_setting_table, nt_setting_count, &settings);
    if (!nt_settings_read_json(&settings, text, &error) ||
        !nt_http_check_settings(&settings.http, &error)) {
        fuzz_check_error(&error);
    }
}

static void try_lines(char *text)
{
    char *lines[33] = {NULL}, *none[] = {NULL};
    int count = 0;
    while (count < 32 && text) {
        lines[count++] = strsep(&text, "\n");
    }
    nt_settings settings;
    nt_error error;
    if (!nt_settings_load(&settings, count, lines, none, &error)) {
        fuzz_check_error(&error);
    }
    if (!nt_settings_load(&settings, 0, none, lines, &error)) {
        fuzz_check_error(&error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_string("", data, size);
    try_file((nt_text){text, size});
    if (!strcasestr(text, "config")) { /* which would open a file of the fuzzer's choosing */
        try_lines(text);
    }
    free(text);
    return 0;
}
