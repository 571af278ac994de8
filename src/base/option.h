/* Typed options. One row gives a value's name, type, bounds, default, help and place. */
#ifndef NOISETILE_BASE_OPTION_H
#define NOISETILE_BASE_OPTION_H

#include "error.h"
#include "text.h"

typedef enum {
    NT_OPTION_INTEGER, /* int64_t */
    NT_OPTION_NUMBER,  /* double */
    NT_OPTION_PAIR,    /* double[2], written "a,b" */
    NT_OPTION_SIDES,   /* the same, or "a" alone, which leaves b at 0 */
    NT_OPTION_BOX,     /* double[4], written "a,b,c,d" */
    NT_OPTION_SIZE,    /* int64_t[2], written "WxH", or "W" alone, which leaves H at 0 */
    NT_OPTION_CHOICE,  /* an enum */
    NT_OPTION_SWITCH,  /* bool */
    NT_OPTION_TEXT,    /* char[max + 1] */
} nt_option_kind;

/* A word and its value. The first word with a value is its canonical spelling. */
typedef struct {
    const char *word;
    int value;
} nt_choice;

/* The canonical spelling of `value`, or NULL. */
const char *nt_choice_word(const nt_choice *choices, int64_t value);

typedef struct {
    const char *name;
    const char *alias; /* or NULL */
    nt_option_kind kind;
    double min, max;
    const nt_choice *choices; /* ends with a NULL word; an integer may have some, as "auto" */
    const char *fallback;     /* the default, as a user would write it; NULL leaves the value be */
    const char *help;
    size_t offset; /* of the value in the table's record */
} nt_option;

/* How many numbers it holds, if it is a list of them; or else 0. A list that starts with NaN has no
 * value, and is written as nothing. */
static inline size_t nt_option_list_length(const nt_option *option)
{
    return option->kind == NT_OPTION_BOX                                       ? 4
           : option->kind == NT_OPTION_PAIR || option->kind == NT_OPTION_SIDES ? 2
                                                                               : 0;
}

/* Reads `text` as people type it (any case, spaces around, 3.0 for 3, empty for the default) into
 * the option's place in `record`. A refusal names the option and says what is allowed. */
bool nt_option_parse(const nt_option *option, nt_text text, void *record, nt_error *error);

/* The same for a JSON value. A pair is an array of two numbers. */
struct cJSON;
bool nt_option_read_json(const nt_option *option, const struct cJSON *value, void *record,
                         nt_error *error);

/* Gives every option of a table its default. */
void nt_option_set_defaults(const nt_option *table, size_t count, void *record);

/* The bytes that the option's value takes in its record. */
size_t nt_option_size(const nt_option *option);

/* The option's value as JSON, with every digit; NULL without memory. */
struct cJSON *nt_option_to_json(const nt_option *option, const void *record);

/* Appends the shortest text that parses to the option's value. */
void nt_option_write(const nt_option *option, const void *record, nt_writer *writer);

/* Both write like snprintf. The first gives that same text; the second what is allowed, as in "a
 * whole number from 1 to 32, or auto". */
size_t nt_option_format(const nt_option *option, const void *record, char *out, size_t capacity);
size_t nt_option_describe(const nt_option *option, char *out, size_t capacity);

/* Finds a row by name or alias, in any case. Failing that, refuses and suggests the nearest name.
 * `noun` is what the table holds: "parameter", "setting". `error` may be NULL. */
const nt_option *nt_option_find(const nt_option *table, size_t count, nt_text name,
                                const char *noun, nt_error *error);

#endif
