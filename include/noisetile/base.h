/* What every module uses: errors, logging, instruction sets, and tables of typed options. */
#ifndef NOISETILE_BASE_H
#define NOISETILE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define NT_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Bytes from malloc. Whoever receives them frees `data`. */
typedef struct {
    uint8_t *data;
    size_t size;
} nt_bytes;

/* Text that need not end in a NUL, and may hold one. */
typedef struct {
    const char *data;
    size_t size;
} nt_text;

nt_text nt_text_of(const char *string);
nt_text nt_text_trim(nt_text text);
bool nt_text_is(nt_text text, const char *word); /* in any case */

/* Whether `list`, of words separated by spaces or commas, holds `word` in any case. */
bool nt_list_holds(const char *list, nt_text word);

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

/* Finds what a mistyped word was meant to be: set `typed`, then offer each candidate. */
typedef struct {
    nt_text typed;
    const char *nearest; /* NULL while none is close */
    size_t distance;
} nt_suggestion;

void nt_suggestion_offer(nt_suggestion *suggestion, const char *candidate);

/* ---- Numbers ---- */

enum { NT_NUMBER_SIZE = 32 };

/* Reads a finite decimal number, with spaces around it or not. -0 reads as 0. */
bool nt_number_parse(nt_text text, double *number);

/* The shortest text that reads back as the same finite number. Returns `out`. */
const char *nt_number_format(double number, char out[NT_NUMBER_SIZE]);

/* The same, lasting to the end of the enclosing block. */
#define NT_NUMBER(number) nt_number_format(number, (char[NT_NUMBER_SIZE]){0})

/* Defines `name` and `name_end` around the bytes of a file, which a NUL follows. The path is from
 * the project's root; the object's make rule must depend on it. */
#define NT_EMBED(name, path)                                                                   \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n" #name "_end: .byte 0\n"  \
            ".popsection");                                                                    \
    extern const char name[] __attribute__((visibility("hidden"))), /* NOLINT: a declarator */ \
        name##_end[] __attribute__((visibility("hidden")))

/* ---- Errors. A function that can fail returns false or NULL, and fills its last argument. ---- */

typedef enum {
    NT_FAULT_INPUT, /* the caller asked for something wrong, or past a limit */
    NT_FAULT_MEMORY,
    NT_FAULT_SYSTEM,
    NT_FAULT_CANCELLED,
} nt_fault;

typedef struct {
    nt_fault fault;
    char parameter[64]; /* the one at fault, or empty */
    char detail[512];   /* the cause and what is allowed: one line of valid UTF-8 */
} nt_error;

/* These return false, so that a failure is one statement. `parameter` may be NULL. */
bool nt_refuse(nt_error *error, const char *parameter, const char *format, ...) NT_PRINTF(3);
bool nt_fail(nt_error *error, nt_fault fault, const char *format, ...) NT_PRINTF(3);
bool nt_fail_memory(nt_error *error);
bool nt_fail_errno(nt_error *error, const char *format, ...) NT_PRINTF(2); /* adds errno's text */

/* Says where a failure happened, by putting "PLACE: " before its detail. */
bool nt_fail_within(nt_error *error, const char *format, ...) NT_PRINTF(2);

/* Writes one line to standard error, with control characters escaped. Thread-safe. */
void nt_log(const char *format, ...) NT_PRINTF(1);

/* ---- Instruction sets. All give the same bits. ---- */

typedef enum { NT_ISA_BASELINE, NT_ISA_AVX2, NT_ISA_AVX512, NT_ISA_COUNT } nt_isa;

#if defined(__x86_64__) && !defined(NT_BASELINE_ONLY)
#define NT_HAS_WIDE_ISAS
#endif

/* The widest that this processor runs. It runs the narrower ones too. */
nt_isa nt_isa_best(void);
const char *nt_isa_name(nt_isa isa);

/* Declares the copies of `name` that a *.isa.c file defines, and lists them in nt_isa's order. */
#ifdef NT_HAS_WIDE_ISAS
#define NT_DECLARE_PER_ISA(type, name) extern const type name##_baseline, name##_avx2, name##_avx512
#define NT_LIST_PER_ISA(name) &name##_baseline, &name##_avx2, &name##_avx512
#else
#define NT_DECLARE_PER_ISA(type, name) extern const type name##_baseline
#define NT_LIST_PER_ISA(name) &name##_baseline
#endif

/* ---- Options. One row gives a value's name, type, bounds, default, help and place. ---- */

typedef enum {
    NT_OPTION_INTEGER, /* int64_t */
    NT_OPTION_NUMBER,  /* double */
    NT_OPTION_PAIR,    /* double[2], written "a,b" */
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

/* Both write like snprintf. The first gives the shortest text that parses to the same value; the
 * second what is allowed, as in "a whole number from 1 to 32, or auto". */
size_t nt_option_format(const nt_option *option, const void *record, char *out, size_t capacity);
size_t nt_option_describe(const nt_option *option, char *out, size_t capacity);

/* Finds a row by name or alias, in any case. Failing that, refuses and suggests the nearest name.
 * `noun` is what the table holds: "parameter", "setting". `error` may be NULL. */
const nt_option *nt_option_find(const nt_option *table, size_t count, nt_text name,
                                const char *noun, nt_error *error);

/* ---- Files ---- */

/* Reads a whole file of at most `limit` bytes. A NUL follows the bytes. */
bool nt_read_file(const char *path, size_t limit, nt_bytes *contents, nt_error *error);

/* Parses JSON text that a NUL follows. Refuses a syntax error, by its line, and a repeated key. */
struct cJSON *nt_json_parse(nt_text text, nt_error *error);

/* A number that prints with every digit, as cJSON's own do not; NULL without memory. */
struct cJSON *nt_json_number(double number);

#endif
