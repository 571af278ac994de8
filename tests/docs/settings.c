/* Copies docs/settings.md from standard input, with its table of settings written afresh. */
#include "app/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char heading[] = "| key | values | default | meaning |\n";

static void write_row(const nt_option *option)
{
    char allowed[256] = "text";
    if (option->kind != NT_OPTION_TEXT) {
        nt_option_describe(option, allowed, sizeof allowed);
    }
    const char *tick = *option->fallback ? "`" : "";
    printf("| `%s` | %s | %s%s%s | %s |\n", option->name, allowed, tick, option->fallback, tick,
           option->help);
}

int main(void)
{
    bool in_table = false, found = false;
    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        in_table = in_table && line[0] == '|';
        if (!in_table) {
            fputs(line, stdout);
        }
        if (strcmp(line, heading) == 0) {
            in_table = found = true;
            puts("|---|---|---|---|");
            for (size_t i = 0; i < nt_setting_count; i++) {
                write_row(&nt_setting_table[i]);
            }
        }
    }
    if (!found) {
        printf("The table is missing. It starts with: %s", heading);
    }
    return found ? EXIT_SUCCESS : EXIT_FAILURE;
}
