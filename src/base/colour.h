/* Colours, as files spell them and as pictures list them. */
#ifndef NOISETILE_BASE_COLOUR_H
#define NOISETILE_BASE_COLOUR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NT_COLOUR_TABLE_SIZE = 256 };

typedef struct {
    size_t count;                             /* 1 or more */
    uint8_t colours[NT_COLOUR_TABLE_SIZE][3]; /* red, green and blue */
} nt_colour_table;

#define NT_COLOUR_SCHEMA "{\"type\": \"string\", \"pattern\": \"^#[0-9a-fA-F]{6}$\"}"

/* Whether `text`, which may be NULL, is "#rrggbb". */
bool nt_read_colour(const char *text, uint8_t rgb[3]);

#endif
