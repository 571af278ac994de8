#include "commands.h"

#include <stdio.h>
#include <string.h>

/* Breaks lines between words, to fit a terminal. */
static void print_wrapped(const char *text)
{
    enum { WIDTH = 72 };
    while (*text) {
        size_t length = strlen(text);
        const char *space = length > WIDTH ? memrchr(text, ' ', WIDTH + 1) : NULL;
        length = space ? (size_t)(space - text) : length;
        printf("      %.*s\n", (int)length, text);
        text += length + (space != NULL);
    }
}

void nt_option_print_help(const char *prefix, const nt_option *option)
{
    printf("  %s", prefix);
    for (const char *c = option->name; *c; c++) {
        putchar(*prefix && *c == '_' ? '-' : *c);
    }
    char allowed[256];
    nt_option_describe(option, allowed, sizeof allowed);
    printf("%c<%s>\n", *prefix ? ' ' : '=', option->kind == NT_OPTION_TEXT ? "text" : allowed);
    print_wrapped(option->help);
    if (option->fallback && *option->fallback) {
        printf("      Default: %s\n", option->fallback);
    }
}
