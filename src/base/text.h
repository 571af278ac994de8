/* Text: comparing, quoting and writing it, and guessing what a typo meant. */
#ifndef NOISETILE_BASE_TEXT_H
#define NOISETILE_BASE_TEXT_H

#include "common.h"

/* Text that need not end in a NUL, and may hold one. */
typedef struct {
    const char *data;
    size_t size;
} nt_text;

nt_text nt_text_of(const char *string);
nt_text nt_text_trim(nt_text text);
bool nt_text_is(nt_text text, const char *word); /* in any case */

/* Moves what comes before the first of `marks` from `text` to `piece`. False if it is the last. */
bool nt_text_take(nt_text *text, const char *marks, nt_text *piece);

/* Whether `list`, of words separated by spaces or commas, holds `word` in any case. */
bool nt_list_holds(const char *list, nt_text word);

/* Whether some UTF-8 holds `part`, in any case of any script. Each has at most 255 characters. */
bool nt_text_holds(const char *whole, const char *part);

/* Makes `text` one line of valid UTF-8, with \xNN for each byte that would spoil that, and cuts it
 * to fit. Returns `out`, whose capacity is at least 1. */
const char *nt_text_printable(nt_text text, char *out, size_t capacity);

/* What a user typed, fit for a message. It lasts to the end of the enclosing block. */
#define NT_QUOTE(text) nt_text_printable(text, (char[96]){0}, 96)

/* The length of the longest start of `text` that is valid UTF-8. */
size_t nt_text_valid_length(nt_text text);

/* Appends like snprintf. `length` counts what did not fit, too. */
typedef struct {
    char *data;
    size_t capacity, length;
} nt_writer;

nt_writer nt_writer_on(char *data, size_t capacity);
void nt_write(nt_writer *writer, const char *string);

/* Percent-escapes every byte but ASCII letters and digits, and those in `kept`. */
void nt_write_escaped(nt_writer *writer, nt_text text, const char *kept);

/* Finds what a mistyped word was meant to be: set `typed`, then offer each candidate. */
typedef struct {
    nt_text typed;
    const char *nearest; /* NULL while none is close */
    size_t distance;
} nt_suggestion;

void nt_suggestion_offer(nt_suggestion *suggestion, const char *candidate);

#endif
